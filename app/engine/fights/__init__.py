"""What fights share in every system: the field, the sides, moving, and how a fight starts and ends."""
