"""What the party has been asked to do."""
