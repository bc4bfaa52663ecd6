"""What a parallel corpus says about the rows of a lexicon. `verdicts` is the way in."""
