"""The easy way to write an analyser: give the words of each text, and no more."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from pretrans.analysers.base import Analyser, AnalyserChoice
from pretrans.analysers.word import Word
from pretrans.errors import PretransError

Analysis = Sequence[tuple[str, Word]]  # each word as written, with its features


class SentenceAnalyser(Analyser):
    """An analyser that works out every feature of every word as it reads a text."""

    def __init__(self, choice: AnalyserChoice) -> None:
        super().__init__(choice)
        self._by_tag: dict[str, Word] = {}

    @abstractmethod
    def analyse(self, texts: list[str]) -> Iterable[Analysis]:
        """Yield the words of each text, in order. Together they must spell it, but for blanks."""

    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        self._by_tag.clear()
        analyses = iter(self.analyse([text for text in texts if text.strip()]))
        for text in texts:
            yield self._keys(text, next(analyses) if text.strip() else ())

    def describe(self, keys: list[str]) -> list[Word]:
        return [self._by_tag[key.rpartition("\t")[2]] for key in keys]

    def _keys(self, text: str, analysis: Analysis) -> list[str]:
        keys, at = [], 0
        for written, word in analysis:
            if not (surface := written.strip()):
                continue
            start = text.find(surface, at)
            if start < 0 or text[at:start].strip():
                raise self._misspelt(text, at)
            tag = repr(word)  # it has no tab, and is the same whenever the features are
            self._by_tag[tag] = word
            keys.append(f"{text[at:start]}{surface}\t{tag}")
            at = start + len(surface)
        if text[at:].strip():
            raise self._misspelt(text, at)
        return keys

    def _misspelt(self, text: str, at: int) -> PretransError:
        return PretransError(
            f"the analyser '{self.choice.name}' gave words that do not spell the text,"
            f" from {text[at : at + 40].strip()!r}"
        )


def with_dependencies(analysis: Analysis, heads: Sequence[int | None]) -> list[Word]:
    """Return the words with their `head` and `dependents`. `heads` has each word's head's index."""
    neighbours = [w._replace(features=(("text", text), *w.features)) for text, w in analysis]
    dependents: list[list[Word]] = [[] for _ in analysis]
    for neighbour, head in zip(neighbours, heads, strict=True):
        if head is not None:
            dependents[head].append(neighbour)
    return [
        word._replace(head=None if head is None else neighbours[head], dependents=tuple(own))
        for (_, word), head, own in zip(analysis, heads, dependents, strict=True)
    ]
