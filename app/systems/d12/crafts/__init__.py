"""K1, K2, K4, K6: alchemy and smithing."""
