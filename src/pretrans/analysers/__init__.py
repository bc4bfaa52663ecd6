"""Analysers cut a line into words and give each word its features.

`base.Analyser` is what they all offer, and `registry` finds one by the name in a rule file.
"""
