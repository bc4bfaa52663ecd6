"""The lexicons that come with pretrans."""
