"""World maps: their grid, ground, fog and places."""
