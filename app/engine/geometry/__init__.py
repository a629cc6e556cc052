"""Grids, paths, walls and sight. Cells in, cells out."""
