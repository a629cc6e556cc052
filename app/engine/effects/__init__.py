"""F9: one small set of effects, shared by abilities, criticals, potions and table rows."""
