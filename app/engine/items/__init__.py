"""Cards, and the things made from them that characters hold and carry."""
