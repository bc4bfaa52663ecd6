"""Choosing English translations."""
