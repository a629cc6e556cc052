"""Forecasts of fights, and trials of a change. They play on copies, so this package lists no feature."""
