"""Running the examples in a pack's rules, and its golden files."""
