"""Pages, panels, sockets and the API: a thin layer over `play`."""
