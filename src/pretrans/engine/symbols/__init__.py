"""From tokens to the symbols that the automata read."""
