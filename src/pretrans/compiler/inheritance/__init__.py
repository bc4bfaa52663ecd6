"""How a pack builds on others: who owns each name, and where each pass and rule goes."""
