"""Running a pack over a corpus, on one core, several, or a cluster."""
