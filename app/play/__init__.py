"""Campaigns at play: taking a command, committing it and telling the table. Only this layer commits."""
