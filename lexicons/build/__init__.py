"""Builds the shipped lexicons from public dictionaries and model-labelled word lists."""
