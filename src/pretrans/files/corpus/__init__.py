"""Reading a corpus in any format, and writing it back with new source texts."""
