"""Builds the Japanese word lists that every pack shares."""
