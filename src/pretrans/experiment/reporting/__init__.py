"""Recording finished runs, scoring them, and writing the report."""
