"""Edits that the studio makes for the user: rows, examples, golden lines and overrides."""
