"""The commands for writing and reviewing rules."""
