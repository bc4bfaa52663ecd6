"""Choosing French translations."""
