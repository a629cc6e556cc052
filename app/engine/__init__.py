"""The rules that every system shares. Pure: no database, clock, global randomness or prose."""
