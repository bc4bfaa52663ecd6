"""Cutting a training pair into several pairs, one for each clause.

A word that a rule translates in a source clause is looked for in the target. Where it is found
shows which part of the target translates that clause.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

import regex

from pretrans.slots.parts import Part
from pretrans.slots.preparing import TextPair
from pretrans.slots.recipe import Recipe
from pretrans.slots.sentences import SHORTEST_LINKED, comma_places, cut_linked
from pretrans.slots.target import SHORTEST_STEM, TargetLine

SHORTEST_CUT = 28  # characters of source; a model learns a shorter pair well enough whole
TOLERANCE = 0.2  # how far apart the two cuts may lie, each as a share of the text that is left
LEAST_OPENINGS, LEAST_OPENING_SHARE = 20, 0.2
LATER_WORD = regex.compile(r"(?<=(?P<comma>[,;])? )\p{Ll}+\b")
PAUSE = regex.compile(r"""(?:[,;]["'”’]? +|[，、；])(?=\S)""")
BRACKETS = regex.compile(r"\p{Ps}[^\p{Ps}\p{Pe}]*\p{Pe}")


class SharedWord(NamedTuple):
    """Where a word of the pretranslated source occurs in a pair, as character positions."""

    in_source: list[int]
    """The source is divided at its commas. These are the starts of the parts with the word."""
    in_target: list[int]


def opening_words(targets: Iterable[str]) -> frozenset[str]:
    """Return the words that often follow a comma, such as `but`. A clause may start with one."""
    uses, openings = Counter[str](), Counter[str]()
    for word in chain.from_iterable(map(LATER_WORD.finditer, targets)):
        uses[word[0]] += 1
        openings[word[0]] += bool(word["comma"])
    return frozenset(
        word
        for word, n in openings.items()
        if n >= max(LEAST_OPENINGS, LEAST_OPENING_SHARE * uses[word])
    )


def clause_pairs(recipe: Recipe, openers: Container[str], pairs: list[TextPair]) -> list[TextPair]:
    """Return the raw `pairs`, each cut at the commas where its two sides keep the same order."""
    bounds = [_bounds(source) for source, _ in pairs]
    stretches = [
        source[start:end]
        for (source, _), own in zip(pairs, bounds, strict=True)
        for start, end in pairwise(own)
    ]
    parts, found = recipe.parts(stretches), list[TextPair]()
    for (source, target), own in zip(pairs, bounds, strict=True):
        if not own:
            found.append((source, target))
            continue
        shared = _shared_words(zip(own[:-1], islice(parts, len(own) - 1), strict=True), target)
        cuts = list(_cuts(own, target, _target_places(target, openers), shared))
        sources = cut_linked(source, [place for place, _ in cuts])
        ends = [0, *(place for _, place in cuts), len(target)]
        found += zip(sources, (target[a:b].strip() for a, b in pairwise(ends)), strict=True)
    return found


def _bounds(source: str) -> list[int]:
    """Return 0, each position where `source` can be cut, and its length. Empty if it cannot be."""
    places = comma_places(source, SHORTEST_LINKED)
    return [0, *places, len(source)] if places else []


def _shared_words(stretches: Iterable[tuple[int, list[Part]]], target: str) -> list[SharedWord]:
    starts: dict[str, list[int]] = {}
    for start, parts in stretches:
        for part in parts:
            # A short word in lower case is mostly grammar, which any clause may have.
            if part.hideable and (len(part.text) >= SHORTEST_STEM or not part.text.islower()):
                starts.setdefault(part.spelling, []).append(start)
    line = TargetLine(target)
    return [SharedWord(own, [at for at, _ in line.find(word)]) for word, own in starts.items()]


def _target_places(target: str, openers: Container[str]) -> list[int]:
    """Where a clause of `target` could start: after a comma, or at an opening word."""
    words = (word.start() for word in LATER_WORD.finditer(target) if word[0] in openers)
    places = {*words, *(pause.end() for pause in PAUSE.finditer(target))}
    for brackets in BRACKETS.finditer(target):
        places -= set(range(brackets.start() + 1, brackets.end()))
    return sorted(places)


def _cuts(
    bounds: list[int], target: str, places: list[int], shared: list[SharedWord]
) -> Iterator[tuple[int, int]]:
    """Yield each cut, from left to right, as a position in the source and one in the target."""
    source_done = target_done = 0
    for cut in bounds[1:-1]:
        left = bounds[-1] - source_done
        if left < SHORTEST_CUT or cut - source_done < SHORTEST_LINKED:
            continue
        fitting = []
        for place in (place for place in places if place > target_done):
            share = (place - target_done) / (len(target) - target_done)
            distance = abs(share - (cut - source_done) / left)
            if distance < TOLERANCE and _confirm(shared, (source_done, cut), (target_done, place)):
                fitting.append((distance, place))
        if fitting:
            source_done, target_done = cut, min(fitting)[1]
            yield source_done, target_done


def _confirm(shared: list[SharedWord], source: tuple[int, int], target: tuple[int, int]) -> bool:
    """Return whether the shared words show that a cut keeps each clause with its translation.

    Each side of the cut needs a shared word of its own, and no word may be on the wrong side in
    the target. `source` and `target` are each the start and the end of the clause before the cut.
    """
    marked = set[str]()
    for word in shared:
        in_source, in_target = _sides(word.in_source, *source), _sides(word.in_target, *target)
        if in_source and in_target - in_source:
            return False
        if in_target and len(in_source) == 1:
            marked |= in_source
    return len(marked) == 2


def _sides(places: list[int], start: int, cut: int) -> set[str]:
    """Return where `places` lie: before `cut`, after it, or both. Any before `start` is ignored."""
    return {"before" if place < cut else "after" for place in places if place >= start}
