"""Encounter tables, from sheets and from Foundry."""
