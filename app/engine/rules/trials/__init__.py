"""Trying a change before it is saved. Everything here plays on copies, so it lists no feature."""
