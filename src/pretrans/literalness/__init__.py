"""Ranking bitext by how freely it is translated, and training a model that can be told the style.

`corpus` reads pairs, scores and labels, and `models` wraps the neural models. The steps are then
`scoring`, `splitting`, `training` and `reports`, and `grid` runs them all from one YAML file.
"""
