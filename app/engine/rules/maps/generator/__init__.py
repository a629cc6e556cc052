"""A plausible world from a seed. The same seed, grid and size always give the same one."""
