"""Reading the rows of glossaries and lexicons."""
