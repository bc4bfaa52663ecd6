"""Cutting a long line into sentences and clauses that a model can translate whole."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

import regex

LONGEST = 250  # characters; a longer sentence is cut at a pause, so that none of it is left unread
# A full stop of a script without spaces always ends a sentence. Another needs a capital after it,
# and no initial or short title before it, as in J. Smith or Dr. Smith.
BRACKET_OR_END = regex.compile(
    r"(?V1)(?P<open>[\p{Ps}\p{Pi}])|(?P<close>[\p{Pe}\p{Pf}])"
    r"|[\p{Sentence_Terminal}&&[\p{ea=W}\p{ea=F}\p{ea=H}]]++(?<!\d．(?=\d))"
    r"|(?<!\b\p{Lu}\p{Ll}{0,2})\p{Sentence_Terminal}++(?=\s+[\p{Lu}\p{Lo}])"
    r"|(?<=\p{Lo})[!?]++(?=\p{Lo})"
)
LAST_PAUSE = regex.compile(r"(?r)\p{Terminal_Punctuation}(?!\d)|\s")
# A comma between numerals is part of a number or a range.
BRACKET_OR_COMMA = regex.compile(
    r"(?P<open>[\p{Ps}\p{Pi}])|(?P<close>[\p{Pe}\p{Pf}])"
    r"|(?!(?<=\P{Numeric_Type=None}).\P{Numeric_Type=None})[、，､,;；]"
)
FULL_STOPS = tuple("。｡．.")
SHORTEST_CLAUSE = 1 / 5  # of the length at which sentences are cut
SHORTEST_LINKED = 7  # characters in a clause, for a model that is trained on clauses


def sentences(line: str) -> list[str]:
    """Return the sentences of `line`. One that ends inside brackets or quotation marks goes on."""
    found, start = [], 0
    for end, in_brackets in _marks(BRACKET_OR_END, line):
        if not in_brackets or end - start > LONGEST:
            found.append(line[start:end])
            start = end
    found.append(line[start:])
    return [piece for sentence in found for piece in _short_pieces(sentence) if piece.strip()]


def clauses(line: str, longest: int, linked: bool = False) -> list[str]:
    """Return the sentences of `line`, with each of over `longest` characters cut at its commas.

    A model leaves out much of a sentence that is longer than those it was trained on. Each clause
    ends in its sentence's full stop, and not in its comma, so that it reads as a sentence. For a
    model that was trained on clauses, give `linked`: both clauses then keep the comma.
    """
    found, shortest = [], max(longest * SHORTEST_CLAUSE, SHORTEST_LINKED if linked else 0)
    for sentence in sentences(line):
        pieces = _halves(sentence, longest, shortest)
        if linked:
            found += cut_linked(sentence, list(accumulate(map(len, pieces[:-1]))))
        else:
            *first, last = pieces
            stop = last.rstrip()[-1:]
            found += [clause[:-1] + stop if stop in FULL_STOPS else clause for clause in first]
            found.append(last)
    return found


def cut_linked(sentence: str, places: list[int]) -> list[str]:
    """Cut `sentence` after the commas that end at `places`, and give each comma to both sides.

    `A、B。` gives `A、` and `、B。`, so a model can tell that the sentence goes on, or has begun.
    """
    bounds = pairwise([0, *places, len(sentence)])
    return [sentence[max(0, start - 1) : end] for start, end in bounds]


def comma_places(text: str, shortest: float) -> list[int]:
    """Return where `text` can be cut after a comma, leaving `shortest` characters on each side."""
    return [
        end
        for end, in_brackets in _marks(BRACKET_OR_COMMA, text)
        if not in_brackets and min(end, len(text) - end) >= shortest
    ]


def _halves(text: str, longest: int, shortest: float) -> list[str]:
    """Cut `text` after the comma outside brackets that is nearest to its middle, and so on."""
    if len(text) <= longest or not (places := comma_places(text, shortest)):
        return [text]
    middle = min(places, key=lambda place: abs(2 * place - len(text)))
    return _halves(text[:middle], longest, shortest) + _halves(text[middle:], longest, shortest)


def _marks(pattern: regex.Pattern[str], text: str) -> Iterator[tuple[int, bool]]:
    """Yield where each stop or comma of `pattern` ends, and whether it is inside brackets."""
    depth = 0
    for match in pattern.finditer(text):
        if match["open"] or match["close"]:
            depth = depth + 1 if match["open"] else max(0, depth - 1)
        else:
            yield match.end(), depth > 0


def _short_pieces(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > LONGEST:
        pause = LAST_PAUSE.search(sentence, start + LONGEST // 4, start + LONGEST)
        end = pause.end() if pause else start + LONGEST
        yield sentence[start:end]
        start = end
    yield sentence[start:]
