"""What the party sees, and whom a seat may know of."""
