"""Files that GMs bring: bytes in, values and warnings out. A file that cannot be read raises `Invalid`."""
