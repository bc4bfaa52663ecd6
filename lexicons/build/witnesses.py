"""Counting the sources that agree on a translation."""

from collections.abc import Iterable, Mapping

# Below this weight a candidate comes from a late gloss or a minor sense, and is no witness.
WITNESS = 0.45
# All of these pass through an English word or synset, so together they are one witness.
THROUGH_ENGLISH = frozenset({"en", "wolf", "wordnet", "cognate"})


def witnesses_of(weights: Mapping[str, float]) -> list[str]:
    """Return, in order, the sources that give a candidate enough weight to count."""
    return sorted(source for source, weight in weights.items() if weight >= WITNESS)


def independent(witnesses: Iterable[str]) -> int:
    """Return how many of the witnesses owe nothing to each other."""
    return len({"en" if source in THROUGH_ENGLISH else source for source in witnesses})
