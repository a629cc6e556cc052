"""Bytes in; a table, cards or a map out, with warnings."""
