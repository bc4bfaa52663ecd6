"""The meaning of rules, written as plainly as possible: try everything, by backtracking.

A pattern is a tuple whose first item is its kind. A line is a list of words.
"""

from typing import NamedTuple

EDGE = object()


class Rule(NamedTuple):
    name: str
    body: tuple
    contexts: list  # of (negated, left pattern or None, right pattern or None)
    keeps: bool


def readings(pattern, words, at, taken, free_only):
    """Every (end, captures) of a match from `at`, the preferred one first."""
    kind, *parts = pattern

    def usable(end):
        span = range(at, end)
        return end <= len(words) and all(
            words[i] is not EDGE and not (free_only and i in taken) for i in span
        )

    if kind == "edge":
        if at < len(words) and words[at] is EDGE:
            yield at + 1, {}
    elif kind == "taken":
        if at in taken:
            yield at + 1, {}
    elif kind == "token":
        choices, negated = parts
        if usable(at + 1) and (words[at] in choices) != negated:
            yield at + 1, {}
    elif kind == "phrases":
        phrases, scope, choices = parts
        for phrase in sorted(phrases, key=len, reverse=True):
            passing = [word in choices for word in phrase]
            wanted = {"first": passing[0], "last": passing[-1], "every": all(passing)}
            wanted |= {"some": any(passing), None: True}
            end = at + len(phrase)
            if usable(end) and tuple(words[at:end]) == phrase and wanted[scope]:
                yield end, {}
    elif kind == "choice":
        for option in parts:
            yield from readings(option, words, at, taken, free_only)
    elif kind == "capture":
        for end, captures in readings(parts[1], words, at, taken, free_only):
            yield end, captures | {parts[0]: (at, end)}
    elif kind == "sequence":
        if not parts:
            yield at, {}
            return
        for middle, first in readings(parts[0], words, at, taken, free_only):
            for end, rest in readings(("sequence", *parts[1:]), words, middle, taken, free_only):
                yield end, first | rest
    elif kind == "repeat":
        body, least, most = parts
        if most != 0:
            again = ("repeat", body, max(least - 1, 0), most and most - 1)
            for middle, first in readings(body, words, at, taken, free_only):
                if middle > at:
                    for end, rest in readings(again, words, middle, taken, free_only):
                        yield end, first | rest
        if least == 0:
            yield at, {}


def context_holds(left, right, words, start, end, taken):
    before = left is None or any(
        stop == start for at in range(start) for stop, _ in readings(left, words, at, taken, False)
    )
    return before and (right is None or any(readings(right, words, end, taken, False)))


def run(passes, line):
    """(first word, end word, rule name, captured words by name) for each rewrite."""
    words, taken, edits = [EDGE, *line, EDGE], set(), []
    for rules in passes:
        at, earlier = 1, frozenset(taken)
        while at <= len(line):
            found = [
                (end, rule, captures)
                for rule in rules
                for end, captures in readings(rule.body, words, at, earlier, True)
                if end > at
                and all(
                    context_holds(left, right, words, at, end, earlier) != negated
                    for negated, left, right in rule.contexts
                )
            ]
            if not found:
                at += 1
                continue
            end, rule, captures = max(found, key=lambda match: match[0])  # the first of the longest
            if not rule.keeps:
                spans = {name: words[a:b] for name, (a, b) in captures.items()}
                edits.append((at - 1, end - 1, rule.name, spans))
            taken.update(range(at, end))
            at = end
    return sorted(edits, key=lambda edit: edit[0])
