"""Guessing only sets controls: the separator, and each grid's kind, header, roles and die."""
