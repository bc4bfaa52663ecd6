"""Term annotation: a translation shown beside its source words, for models that learn to copy."""

from pretrans.slots.parts import UNTOUCHED, Part
from pretrans.slots.target import TargetLine

ANNOTATIONS = ("inline", "factors")
OPEN, BETWEEN, CLOSE = "<term>", "<is>", "</term>"
# Marian needs a factor to start with the name of its group; Sockeye takes any word.
PLAIN, SOURCE_TERM, TRANSLATION = "t0", "t1", "t2"


def annotate(parts: list[Part], mode: str, target: str | None = None) -> str:
    """Return a line in which each translated word follows its source words.

    `inline` delimits the two with tags, and `factors` gives every token a factor after a `|`.
    Punctuation is simply replaced. With the `target` of a training pair, only the translations
    that it has are shown, so that the model learns to trust them (Dinu et al. 2019).
    """
    line = None if target is None else TargetLine(target)
    tokens: list[str] = []
    for part in parts:
        if (
            part.rule == UNTOUCHED
            or not any(map(str.isalnum, part.source))
            or part.text in ("", part.source)
        ):
            tokens += _tokens(part.text, mode, PLAIN)
        elif line and not line.has(part.text):
            tokens += _tokens(part.source, mode, PLAIN)
        else:
            source = _tokens(part.source, mode, SOURCE_TERM)
            translation = _tokens(part.text, mode, TRANSLATION)
            delimited = [OPEN, *source, BETWEEN, *translation, CLOSE]
            tokens += delimited if mode == "inline" else source + translation
    return " ".join(tokens)


def split_factors(line: str) -> tuple[str, str]:
    """Return the words and the factors of a line as two lines, which is how Sockeye trains."""
    tokens = [token.rpartition("|") for token in line.split()]
    return " ".join(token[0] for token in tokens), " ".join(token[2] for token in tokens)


def _tokens(text: str, mode: str, factor: str) -> list[str]:
    """The words of `text`, with whatever would be read as annotation escaped."""
    if mode == "factors":
        return [f"{word.replace('|', '&#124;')}|{factor}" for word in text.split()]
    for tag in (OPEN, BETWEEN, CLOSE):
        text = text.replace(tag, f"&lt;{tag[1:-1]}&gt;")
    return text.split()
