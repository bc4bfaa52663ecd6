"""CoNLL-U: sentences that arrive with their analysis, as from UDPipe, Stanza or a treebank."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, display_name

COLUMNS = 10
MAX_WORDS = 10_000  # in a sentence
TEXT = re.compile(r"#\s*text\s*=(.*)")
IDENTIFIER = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


class WordLine(NamedTuple):
    """The columns that describe one syntactic word. An empty one (_) is ""."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int  # the number of the head, counted from 1; 0 if there is none
    deprel: str


class WrittenToken(NamedTuple):
    """A token of the text. It stands for several words where it is a contraction, such as du."""

    form: str
    first: int  # its words are `words[first:stop]`
    stop: int
    space_after: bool


class Sentence(str):
    """The text of a sentence, which also carries its analysis.

    It is a string, so that all that takes a line of text takes a sentence too.
    """

    line: int  # of the file, where the sentence starts
    words: list[WordLine]
    tokens: list[WrittenToken]


def read_sentences(lines: Iterable[str], path: FilePath | None = None) -> Iterator[Sentence]:
    """Yield the sentences in the lines of a CoNLL-U file. Errors name `path` and the line."""
    block = _Block(display_name(path))
    for number, line in enumerate(lines, 1):
        if line.strip():
            block.add(number, line.rstrip("\r\n"))
        elif block.words or block.tokens:
            yield block.sentence()
            block = _Block(block.name)
    if block.words or block.tokens:
        yield block.sentence()


class _Block:
    """The lines of one sentence, as they are read."""

    def __init__(self, name: str) -> None:
        self.name, self.start, self.text = name, 0, ""
        self.words: list[WordLine] = []
        self.tokens: list[WrittenToken] = []

    def add(self, number: int, line: str) -> None:
        self.start = self.start or number
        if line.lstrip().startswith("#"):
            if comment := TEXT.match(line.lstrip()):
                self.text = comment[1].strip()
            return
        cells = [cell.strip(" ") for cell in line.split("\t")] if "\t" in line else line.split()
        identifier = IDENTIFIER.fullmatch(cells[0])
        if not identifier or len(cells) < COLUMNS or any(cells[COLUMNS:]) or not cells[1].strip():
            raise PretransError(
                f"this is not a line of CoNLL-U, which has {COLUMNS} columns parted by tabs and"
                " starts with a word's number. Run a tagger such as UDPipe or Stanza on plain"
                " text first",
                self.name,
                number,
            )
        if identifier[2] != ".":  # 8.1 is a word that is understood but not written
            self._add_word(number, cells, int(identifier[1]), identifier[3])

    def _add_word(self, number: int, cells: list[str], index: int, last: str | None) -> None:
        count = len(self.words)
        covered = bool(self.tokens) and self.tokens[-1].stop > count
        if index != count + 1 or (last and (covered or int(last) < index)):
            hint = " An empty line must end each sentence." if index == 1 else ""
            message = f"word {count + 1} was expected here, not {cells[0]}.{hint}"
            raise PretransError(message, self.name, number)
        if count >= MAX_WORDS:
            message = f"this sentence is over the limit of {MAX_WORDS:,} words"
            raise PretransError(message, self.name, self.start)
        form = cells[1].strip()
        if not covered:
            spaced = "SpaceAfter=No" not in cells[9]
            self.tokens.append(WrittenToken(form, count, int(last or index), spaced))
        if last:
            return
        lemma, upos, xpos, feats, head, deprel = ["" if c == "_" else c for c in cells[2:8]]
        if head and not re.fullmatch("[0-9]{1,9}", head):
            message = f"the seventh column must be the number of the word's head, not '{head}'"
            raise PretransError(message, self.name, number)
        self.words.append(WordLine(form, lemma, upos, xpos, feats, int(head or 0), deprel))

    def sentence(self) -> Sentence:
        named = max([self.tokens[-1].stop, *(word.head for word in self.words)])
        if named > len(self.words):
            message = f"this sentence refers to word {named}, but has only {len(self.words)}"
            raise PretransError(message, self.name, self.start)
        text = self.text
        if not _spells(text, self.tokens):
            text = "".join([token.form + " " * token.space_after for token in self.tokens]).strip()
        sentence = Sentence(text)
        sentence.line, sentence.words, sentence.tokens = self.start, self.words, self.tokens
        return sentence


def _spells(text: str, tokens: list[WrittenToken]) -> bool:
    """Return whether `text` is these tokens, with only blanks between them."""
    at = 0
    for token in tokens:
        start = text.find(token.form, at)
        if start < 0 or text[at:start].strip():
            return False
        at = start + len(token.form)
    return at == len(text)
