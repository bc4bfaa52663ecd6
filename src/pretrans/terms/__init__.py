"""The entries of lexicons and glossaries, and looking them up."""
