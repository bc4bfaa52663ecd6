"""Lexicons and glossaries: reading them, and the tools that build them."""
