"""Heroes, companions and foes."""
