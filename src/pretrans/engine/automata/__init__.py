"""Finding where the rules of a pass match."""
