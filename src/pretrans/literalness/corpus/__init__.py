"""Reading pairs, with their scores, labels, words and languages."""
