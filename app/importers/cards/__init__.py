"""Cards and monsters, out to a spreadsheet and back."""
