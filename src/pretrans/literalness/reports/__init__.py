"""Measuring rankings against labels, and trained models on a test set."""
