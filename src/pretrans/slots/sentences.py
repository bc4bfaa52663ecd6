"""Cutting a long line into sentences, which a model trained on sentences can translate."""

from collections.abc import Iterator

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


def sentences(line: str) -> list[str]:
    """Return the sentences of `line`. One that ends inside brackets or quotation marks goes on."""
    found, start, depth = [], 0, 0
    for match in BRACKET_OR_END.finditer(line):
        if match["open"] or match["close"]:
            depth = depth + 1 if match["open"] else max(0, depth - 1)
        elif not depth or match.end() - start > LONGEST:
            found.append(line[start : match.end()])
            start = match.end()
    found.append(line[start:])
    return [piece for sentence in found for piece in _short_pieces(sentence) if piece.strip()]


def _short_pieces(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > LONGEST:
        pause = LAST_PAUSE.search(sentence, start + LONGEST // 4, start + LONGEST)
        end = pause.end() if pause else start + LONGEST
        yield sentence[start:end]
        start = end
    yield sentence[start:]
