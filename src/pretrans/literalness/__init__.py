"""Ranking bitext by how freely it is translated, and training on the ranking."""
