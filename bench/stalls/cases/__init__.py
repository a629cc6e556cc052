"""The requests that `stalls` measures. Each module has `cases(server)`, which yields them by name."""
