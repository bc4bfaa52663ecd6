"""What a pack does to one sentence, and why."""
