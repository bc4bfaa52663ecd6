"""Loading a pack, and applying it to text."""
