"""Cutting a line into words."""
