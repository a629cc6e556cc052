"""The world, commands, events, decisions and history. It knows no game noun."""
