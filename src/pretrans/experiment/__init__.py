"""Training a model on each arm's pretranslation, and comparing the results.

configuration -> sample -> pretranslation -> subwords -> plan -> scheduler -> results -> report
                                                                     |
                                                      worker (a subprocess) -> opennmt
"""
