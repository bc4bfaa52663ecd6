"""The commands that take a corpus to a model and back."""
