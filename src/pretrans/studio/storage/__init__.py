"""Keeping what the user types: unsaved text, saving, changes made outside, and undo."""
