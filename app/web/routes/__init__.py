"""The routes, a file to an area. `routing` finds them."""
