"""Dividing a scored corpus into sets for training and testing."""
