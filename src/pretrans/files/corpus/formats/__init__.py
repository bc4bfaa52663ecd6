"""One module for each format of corpus.

A module has `batches(corpus)`, which yields the source texts with the means to write the file
again, and, if the format can hold translations, `pairs(corpus)`.
"""
