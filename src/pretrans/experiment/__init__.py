"""Training a model on each arm's pretranslation, and comparing the results.

`configuration` reads what to train, and `plan` turns it into runs. `text` makes each arm's corpus,
`training` trains and translates, `reporting` records and compares, and `export` packs up a model.
"""
