"""The copy of a line that is analysed, and the way back to the line as written."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import Final

import regex

CHUNK: Final = 1000  # characters analysed at once: MeCab is quadratic in a run of one script
RUN_CHUNK = 200  # where nothing in a chunk offers a place to cut
NARROW: Final = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width ASCII

# Everyday characters that need no normalising; a line with any other takes the careful path.
UNUSUAL: Final = re.compile(r"[^ -~¡-˿‐-‧‰-⁞℀-℥←-⌨①-⛿、-〩〰-〿ぁ-ゖ゛-ヿ㈀-鿿！-｠]")
FULL_WIDTH: Final = re.compile(r"[！-～]")
WIDE_OR_SPACE: Final = re.compile(r"[ ！-～]")
BLANKS = r"\s\x1c-\x1f\ufeff\u200b"
# The last place where a chunk may end: after a sentence, else after a pause or before a space.
PAUSES = (
    re.compile(r".*[。！？](?=\w)", re.DOTALL),
    re.compile(r".*(?:[^ ](?= )|、(?=[ぁ-ヿ]))", re.DOTALL),
    re.compile(r".*[ぁ-ゖ](?=[^ぁ-ゖ])", re.DOTALL),
)


@cache
def _irregular() -> regex.Pattern[str]:
    marks = r"\p{M}\uff9e\uff9f\u1160-\u11ff"
    return regex.compile(
        rf"(?P<blank>[{BLANKS}]{{2,}}|(?! )[{BLANKS}])|(?P<control>[\p{{Cc}}\p{{Cs}}])"
        rf"|[^{BLANKS}][{marks}]{{1,30}}|[\uff61-\uff9f\u2e80-\u2fdf\p{{NFC_QC=N}}]"
    )


class Normalised:
    """Composed, with full-width katakana, one space for any run of blanks, and no controls."""

    def __init__(self, source: str) -> None:
        self._ends, self._shifts = [0], [0]
        self.text = _irregular().sub(self._replace, source)

    def _replace(self, match: regex.Match[str]) -> str:
        if match.lastgroup:
            plain = " " if match.lastgroup == "blank" else "\ufffd"
        else:
            plain = _compose(match[0])
        if lost := len(match[0]) - len(plain):
            self._shifts.append(self._shifts[-1] + lost)
            self._ends.append(match.end() - self._shifts[-1])
        return plain

    def offset(self, index: int) -> int:
        """Where the character boundary at `index` of the copy is in the source."""
        return index + self._shifts[bisect_right(self._ends, index) - 1]


@cache
def _selectors() -> regex.Pattern[str]:
    return regex.compile(r"(?<=.)\p{Variation_Selector}")


def _compose(cluster: str) -> str:
    compatible = any("\uff61" <= c <= "\uff9f" or "\u2e80" <= c <= "\u2fdf" for c in cluster)
    if compatible and cluster[0] >= "\u2e80" and cluster[0] not in "゛゜￣":
        plain = unicodedata.normalize("NFKC", _selectors().sub("", cluster))
    else:
        plain = unicodedata.normalize("NFC", _selectors().sub("", cluster))
    return plain if len(plain) <= len(cluster) and " " not in plain else cluster


def fold(text: str) -> str:
    """The form in which a token, a literal and a term are compared."""
    if UNUSUAL.search(text):
        text = Normalised(text).text
    if WIDE_OR_SPACE.search(text):
        text = " ".join(text.translate(NARROW).split())
    return text


def chunks(text: str) -> Iterator[str]:
    """Pieces short enough to analyse, cut where a word is least likely to be."""
    start = 0
    while len(text) - start > CHUNK:
        pauses = (pause.match(text, start + RUN_CHUNK, start + CHUNK) for pause in PAUSES)
        end = next((pause.end() for pause in pauses if pause), start + RUN_CHUNK)
        end -= text[end - 1] == " "  # a space belongs to the word after it
        yield text[start:end]
        start = end
    yield text[start:]
