"""The transducer that a compiled pack runs as."""
