"""What every analyser offers to the compiler, the engine and the workbench."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.word import Word
from pretrans.errors import PretransError

STARTERS = Path(__file__).with_name("starters")


class AnalyserChoice(NamedTuple):
    """What a pack and its user say about the analyser. It is plain data, to be stored as JSON."""

    name: str = "unidic"
    arguments: Sequence[str] = ()  # what follows the name in the `analyser` statement
    folder: str = ""  # of the rule file with that statement; relative paths start here
    dictionaries: Sequence[str] = ()  # the files that `dictionary` statements name
    replacement: str | None = None  # from --dictionary: a dictionary or model to use instead


class Analyser(ABC):
    """Cuts text into words. Making one is quick and checks its arguments; `open` does the rest.

    A new analyser usually derives from `sentences.SentenceAnalyser`, which needs one method.
    """

    summary: str = ""  # one line, for help texts
    usage: str = ""  # the statement that chooses it, where that takes arguments
    language: str = ""  # the code of the only language that it reads, if there is one
    features: tuple[str, ...] = ("pos", "lemma", "base")  # that rules may test, in display order
    hierarchical: tuple[str, ...] = ()  # features in which 名詞 also stands for 名詞-数詞
    has_dependencies: bool = False  # whether words have `head` and `dependents`
    # The corpus format that brings its own analysis, if the analyser needs one. The engine then
    # passes each line to `cut` as the very object that it was given: not normalised, not divided.
    input_format: str | None = None
    term_pattern: str = r"/\p{L}{2,}/"  # in the rule language: words that a glossary might hold
    starter: Path = STARTERS / "any"  # the files that `pretrans new` copies

    def __init__(self, choice: AnalyserChoice) -> None:
        self.choice = choice
        if choice.arguments and not self.usage:
            raise PretransError(f"write only `analyser {choice.name}`, with nothing after it.")

    def open(self) -> None:  # noqa: B027 (most analysers have nothing to load)
        """Load the dictionary or model, before any text is analysed. Raises PretransError."""

    @abstractmethod
    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        """Yield, for each short, normalised text, a key for each of its words.

        A key is the blanks before the word, the word as written, a tab, and a tag without tabs.
        Words with equal keys have equal features, so the engine describes each key only once.
        """

    @abstractmethod
    def describe(self, keys: list[str]) -> list[Word]:
        """Return the features for keys that the latest call of `cut` gave."""

    def has_feature(self, name: str) -> bool:
        """Return whether a rule may test or write the feature `name`."""
        return name in self.features

    def tested_values(self, name: str, value: str) -> Iterable[str]:
        """Return each X for which the test `name=X` is true of a word whose feature is `value`."""
        if name in self.hierarchical:
            return accumulate(value.split("-"), "{}-{}".format)
        return (value,)

    def known_values(self) -> Mapping[str, set[str]]:
        """Return all the values that a test can find, for each feature whose values are known."""
        return {}

    def words_spelt(self, text: str) -> list[Word] | None:
        """Return every way in which `text` can be one word, or None if that cannot be known."""
        return None

    def files(self) -> list[Path]:
        """Return the files on which the analysis depends, for those who cache its results."""
        return [Path(name) for name in self.choice.dictionaries]
