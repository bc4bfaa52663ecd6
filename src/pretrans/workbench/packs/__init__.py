"""A pack as a set of files: unsaved, in a git revision, new, or being watched."""
