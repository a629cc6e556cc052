"""What the GM writes: cards, recipes, monsters, vendors and encounter tables."""
