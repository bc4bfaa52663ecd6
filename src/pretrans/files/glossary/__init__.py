"""Reading the rows of glossaries and lexicons. `reader` is the way in."""
