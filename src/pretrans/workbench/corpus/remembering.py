"""Analysing each text only once, however many packs then read it."""

from collections.abc import Iterable, Iterator
from sys import intern

from pretrans.analysers.base import Analyser
from pretrans.analysers.word import Word
from pretrans.pack.pack import Pack

MAX_WORDS_KEPT = 300_000  # by `forget_texts`


class RememberingAnalyser(Analyser):
    """Gives the answers of another analyser, and asks it about each text only once."""

    def __init__(self, analyser: Analyser) -> None:
        self.choice, self._analyser = analyser.choice, analyser
        self.features, self.hierarchical = analyser.features, analyser.hierarchical
        self.has_dependencies, self.language = analyser.has_dependencies, analyser.language
        self._keys: dict[str, list[str]] = {}
        self._words: dict[str, Word] = {}

    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        if new := [text for text in dict.fromkeys(texts) if text not in self._keys]:
            cuts = [list(map(intern, keys)) for keys in self._analyser.cut(new)]
            unknown = sorted(set().union(*cuts).difference(self._words))
            self._words.update(zip(unknown, self._analyser.describe(unknown), strict=True))
            self._keys.update(zip(new, cuts, strict=True))
        return map(self._keys.__getitem__, texts)

    def describe(self, keys: list[str]) -> list[Word]:
        return list(map(self._words.__getitem__, keys))

    def has_feature(self, name: str) -> bool:
        return self._analyser.has_feature(name)

    def tested_values(self, name: str, value: str) -> Iterable[str]:
        return self._analyser.tested_values(name, value)

    def forget_texts(self) -> None:
        """Free the memory of the texts seen so far."""
        self._keys.clear()
        if len(self._words) > MAX_WORDS_KEPT:
            self._words.clear()


class SharedAnalysis:
    """Makes copies of packs that share one analysis of each text, if their analysers are alike."""

    def __init__(self) -> None:
        self._analysers: dict[str, RememberingAnalyser] = {}

    def copy_of(self, pack: Pack) -> Pack:
        """Return a pack that behaves as `pack` does, and uses the shared analysis."""
        analyser = pack.analyser
        # Where the corpus brings its own analysis, equal texts may have different ones.
        if analyser.input_format or isinstance(analyser, RememberingAnalyser):
            return pack
        choice = analyser.choice  # its folder matters only to an argument that names a file
        key = repr(choice if choice.arguments else choice._replace(folder=""))
        if key not in self._analysers:
            self._analysers[key] = RememberingAnalyser(analyser)
        return Pack(pack.program, pack.lexicons, pack.dictionary, self._analysers[key])

    def forget_texts(self) -> None:
        for analyser in self._analysers.values():
            analyser.forget_texts()
