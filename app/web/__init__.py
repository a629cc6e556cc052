"""Pages, panels, sockets and the API: thin faces on `play`."""
