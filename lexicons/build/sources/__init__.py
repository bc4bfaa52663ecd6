"""Readers of the dictionaries and corpora that the lexicons are built from."""
