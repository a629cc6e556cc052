"""Waytable, a self-hosted virtual tabletop."""
