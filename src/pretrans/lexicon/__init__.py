"""The tools for lexicons: `stats`, `importing`, `audit`, `fit` and `contradictions`."""
