"""What a pack does to a corpus: changes, coverage and searches."""
