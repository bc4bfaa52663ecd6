"""The meaning of rules, written as plainly as possible: try everything, by backtracking.

A pattern is a tuple whose first item is its kind. A line is a list of words, whose base form is
their lower case. Positions count from 1, since an EDGE stands at each end of the line.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

EDGE = object()
MAX_ROUNDS = 32


class Context(NamedTuple):
    negated: bool
    left: tuple | None
    right: tuple | None
    gaps: tuple = (False, False)  # whether ... stands before and after the _
    either: bool = False  # near
    within: int | None = None
    barrier: tuple = ()  # words


class Sense(NamedTuple):
    translation: str
    gender: str
    contexts: list


class Rule(NamedTuple):
    """It writes <x.text/v/v.gender/y.text/c.text>, or keeps. `v` is a phrase or a term."""

    name: str
    body: tuple
    contexts: list
    keeps: bool = False
    phrase_class: str | None = None
    when: Callable | None = None  # of the text of x
    requires: bool = False  # `when` is written as `require`
    levels: range = range(100)
    sets: Callable | None = None  # the phrase's gender, from the text of x and the gender of v


class Pass(NamedTuple):
    rules: list
    repeats: bool


class Phrase(NamedTuple):
    end: int
    phrase_class: str
    output: str
    gender: str
    head: int


class Edit(NamedTuple):
    start: int
    end: int
    rule: str
    output: str
    parts: tuple = ()


@dataclass(frozen=True)
class Line:
    words: list
    lexicon: dict  # from a term, which is a tuple of base forms, to its senses
    heads: dict = field(default_factory=dict)  # from a position to that of its dependency head
    taken: frozenset = frozenset()
    phrases: dict = field(default_factory=dict)  # by start
    edits: tuple = ()
    fired: frozenset = frozenset()  # of (rule name, start, end)

    def text(self, span):
        return " ".join(word for word in self.words[slice(*span)] if word is not EDGE)


def readings(pattern, line, at, free_only):
    """Every (end, captures) of a match from `at`, the preferred one first."""
    kind, *parts = pattern
    words = line.words

    def usable(end):
        return end <= len(words) and all(
            words[i] is not EDGE and not (free_only and i in line.taken) for i in range(at, end)
        )

    if kind == "edge":
        if at < len(words) and words[at] is EDGE:
            yield at + 1, {}
    elif kind == "taken":
        if at in line.taken:
            yield at + 1, {}
    elif kind == "token":
        choices, negated = parts
        if usable(at + 1) and (words[at] in choices) != negated:
            yield at + 1, {}
    elif kind in ("head", "dependent"):
        choices, negated = parts
        pairs = line.heads.items() if kind == "head" else [p[::-1] for p in line.heads.items()]
        if usable(at + 1) and any(a == at and words[b] in choices for a, b in pairs) != negated:
            yield at + 1, {}
    elif kind == "terms":
        terms, scope, choices, loose = parts
        for term in sorted(terms, key=len, reverse=True):
            if usable(end := at + len(term)):
                passing = [word in choices for word in words[at:end]]
                wanted = {"first": passing[0], "last": passing[-1], "every": all(passing)}
                wanted |= {"some": any(passing), None: True}
                spelt = tuple(word.lower() if loose else word for word in words[at:end])
                if spelt == term and wanted[scope]:
                    yield end, {}
    elif kind == "phrase":
        phrase_class, gender, heads = parts
        phrase = line.phrases.get(at)
        if phrase and phrase.phrase_class == phrase_class and gender in (None, phrase.gender):
            yield from [(phrase.end, {})] * (heads is None or words[phrase.head] in heads)
    elif kind == "choice":
        for option in parts:
            yield from readings(option, line, at, free_only)
    elif kind == "capture":
        for end, captures in readings(parts[1], line, at, free_only):
            yield end, captures | {parts[0]: (at, end)}
    elif kind == "sequence":
        if not parts:
            yield at, {}
            return
        for middle, first in readings(parts[0], line, at, free_only):
            for end, rest in readings(("sequence", *parts[1:]), line, middle, free_only):
                yield end, first | rest
    elif kind == "repeat":
        body, least, most = parts
        if most != 0:
            again = ("repeat", body, max(least - 1, 0), most and most - 1)
            for middle, first in readings(body, line, at, free_only):
                if middle > at:
                    for end, rest in readings(again, line, middle, free_only):
                        yield end, first | rest
        if least == 0:
            yield at, {}


def side_found(context, is_right, line, start, end):
    """(distance, captures) of the nearest and then longest words on one side, or None."""
    found = []
    for first in range(len(line.words)):
        for stop, captures in readings(context[1 + is_right], line, first, False):
            distance = first - end if is_right else start - stop
            gap = line.words[end:first] if is_right else line.words[stop:start]
            widest = (context.within or 1000) - 1 if context.gaps[is_right] else 0
            if 0 <= distance <= widest and not any(w is EDGE or w in context.barrier for w in gap):
                found.append((distance, first - stop, captures))
    return min(found, key=lambda each: each[:2])[::2] if found else None


def context_captures(context, line, start, end):
    """What a context captures round a span, or None if it does not let the span be."""
    sides = [side_found(context, n, line, start, end) for n in (0, 1) if context[1 + n]]
    if context.either:
        sides = [min(filter(None, sides), key=lambda side: side[0], default=None)]
    if all(sides) == context.negated:
        return None
    return {} if context.negated else {k: v for _, each in sides for k, v in each.items()}


def all_captures(contexts, line, start, end):
    found = [context_captures(context, line, start, end) for context in contexts]
    return None if None in found else {k: v for each in found for k, v in each.items()}


def value_of(line, start, end):
    """(text, gender, head) of the capture v, or None if no sense of its term fits."""
    if start == end:
        return "", "", None
    if phrase := line.phrases.get(start):
        return phrase.output, phrase.gender, phrase.head
    for sense in line.lexicon[tuple(word.lower() for word in line.words[start:end])]:
        if all_captures(sense.contexts, line, start, end) is not None:
            return sense.translation, sense.gender, end - 1
    return None


def fire(rule, start, end, captures, before, line):
    """The line after a match, or None if the rule gives way. `before` is the input of the pass."""
    is_read = not rule.keeps or rule.when
    value = value_of(before, *captures["v"]) if is_read else ("", "", None)
    fails = rule.when and not rule.when(before.text(captures["x"]))
    if value is None or (fails and not rule.requires):
        return None
    phrases = {at: phrase for at, phrase in line.phrases.items() if not start <= at < end}
    fired = line.fired | {(rule.name, start, end)}
    line = replace(line, taken=line.taken | set(range(start, end)), phrases=phrases, fired=fired)
    if rule.keeps or fails:
        return line
    (text, gender, head), spans = value, {"c": (0, 0), **captures}
    x, y, c = (before.text(spans[name]) for name in "xyc")
    output = f"<{x}/{text}/{gender}/{y}/{c}>"
    if rule.phrase_class:
        inner = [p.head for at, p in before.phrases.items() if start <= at < end]
        head = head or max(inner, default=end - 1)
        gender = rule.sets(x, gender) if rule.sets else gender
        phrases[start] = Phrase(end, rule.phrase_class, output, gender, head)
    parts = [edit for edit in line.edits if start <= edit.start < end]
    others = [edit for edit in line.edits if edit not in parts]
    is_row = text and captures["v"][0] not in before.phrases
    if is_row and (parts or (rule.phrase_class and captures["v"] != (start, end))):
        parts.append(Edit(*captures["v"], rule.name, text))
    edit = Edit(start, end, rule.name, output, tuple(sorted(parts)))
    return replace(line, edits=tuple(sorted([*others, edit])))


def one_round(rules, before, repeats):
    line, at = before, 1
    while at < len(before.words) - 1:
        matches = {}  # the preferred reading for each end and rule
        for index, rule in enumerate(rules):
            for end, captures in readings(rule.body, before, at, True):
                if end > at and not (repeats and (rule.name, at, end) in before.fired):
                    matches.setdefault((-end, index), (rule, end, captures))
        for _, (rule, end, captures) in sorted(matches.items()):
            outside = all_captures(rule.contexts, before, at, end)
            if outside is not None and (
                new := fire(rule, at, end, outside | captures, before, line)
            ):
                line, at = new, end
                break
        else:
            at += 1
    return line


def run(passes, words, lexicon, level, heads=()):
    """The edits of a line at a level."""
    line = Line([EDGE, *words, EDGE], lexicon, dict(heads))
    for rules, repeats in passes:
        for _ in range(MAX_ROUNDS if repeats else 1):
            before = line
            line = one_round([rule for rule in rules if level in rule.levels], before, repeats)
            if line is before:
                break
    return line.edits


def respell(rows, words):
    """The words of a run of adjacent outputs after each row.

    A row is (old words, previous words allowed or None, next words allowed or None, new text).
    """
    for old, previous, following, new in rows:
        pieces = [piece for word in words for piece in word.replace("'", "' ").split()]
        text, at = "", 0
        while at < len(pieces):
            end = at + len(old)
            before = pieces[at - 1] if at else None
            after = pieces[end].removesuffix("'") if end < len(pieces) else None
            fits = (previous is None or before in previous) and (
                not following or after in following
            )
            piece, at = (new, end) if pieces[at:end] == old and fits else (pieces[at], at + 1)
            text += piece if piece.endswith(("'", "-")) else piece + " "
        words = text.split()
    return words
