"""The compiled form of a pack, and the values that its rules compute."""
