"""Maps from other tools: each is read into a plan, which is the one command that makes it."""
