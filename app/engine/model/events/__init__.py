"""The events of each feature. They are stored for ever, so a new field needs a default."""
