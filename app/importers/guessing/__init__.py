"""Guessing only says how to read: the separator, and each grid's kind, header, roles, die and layout."""
