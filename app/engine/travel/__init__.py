"""Crossing the world map: food, hunger and encounters. Both systems share it."""
