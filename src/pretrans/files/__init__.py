"""Opening and safely writing files, the cache, configuration files, and each file format."""
