"""The linguist's tools: views of what a pack does, and checks on what it says."""
