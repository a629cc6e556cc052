"""Vendors: buying, selling and changing coins."""
