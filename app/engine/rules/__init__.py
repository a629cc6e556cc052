"""Commands and rules by feature. `pyproject.toml` gives the order in which they may import each other."""
