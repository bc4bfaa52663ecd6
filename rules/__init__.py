"""The rule packs that come with pretrans."""
