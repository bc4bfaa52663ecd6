"""Reading and writing corpora, line for line."""
