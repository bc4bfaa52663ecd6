"""What a match captures, and the text that a rule computes from it."""
