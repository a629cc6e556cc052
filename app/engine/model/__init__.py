"""What is stored, a file to a noun, and the events."""
