"""MeCab with any dictionary, whose columns the pack names."""

from abc import abstractmethod
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from sys import intern

from pretrans.analysers.base import STARTERS, Analyser, AnalyserChoice
from pretrans.analysers.emoji import cut_with_emoji_whole
from pretrans.analysers.mecab.dictionary import MecabDictionary
from pretrans.analysers.normalise import NARROW
from pretrans.analysers.word import FIELDS, Word
from pretrans.errors import PretransError

WIDEN = {narrow: wide for wide, narrow in NARROW.items()}
SKIPPED, EMPTY = "_", "*"
RESERVED = ("text", "len", "value", "head", "dependent")  # they mean something else in a rule


class MecabAnalyser(Analyser):
    """What the analysers that use MeCab share."""

    _dictionary: MecabDictionary

    @abstractmethod
    def folder(self) -> Path:
        """Return the folder of the system dictionary."""

    @abstractmethod
    def word(self, surface: str, columns: list[str], unknown: bool) -> Word:
        """Return the features of the word `surface`, from the columns of its dictionary entry."""

    def open(self) -> None:
        self._dictionary = MecabDictionary(self.folder(), self.choice.dictionaries)

    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        return cut_with_emoji_whole(self._dictionary.cut, texts)

    def describe(self, keys: list[str]) -> list[Word]:
        return [self.word(*entry) for entry in self._dictionary.entries(keys)]

    def words_spelt(self, text: str) -> list[Word]:
        spellings = dict.fromkeys([text, text.translate(WIDEN)])
        return [self.word(*e) for s in spellings for e in self._dictionary.entries_spelt(s)]

    def files(self) -> list[Path]:
        return [*sorted(self.folder().glob("*.dic")), *super().files()]


class NamedColumnsAnalyser(MecabAnalyser):
    """Columns that share a name are joined by hyphens, and a column named _ is passed over."""

    summary = "MeCab with any dictionary, whose columns you name"
    usage = 'analyser mecab "ipadic" "pos pos pos pos conjugation form lemma kana"'
    starter = STARTERS / "mecab"

    def __init__(self, choice: AnalyserChoice) -> None:
        super().__init__(choice)
        names = " ".join(choice.arguments[1:]).replace(",", " ").split()
        if not names:
            raise PretransError(f"name the dictionary and then its columns, as in: {self.usage}")
        self._places: dict[str, list[int]] = {}
        for place, name in enumerate(names):
            if name in RESERVED:
                raise PretransError(f"'{name}' has a meaning in rules. Name the column otherwise.")
            if name != SKIPPED:
                self._places.setdefault(name, []).append(place)
        self.features = tuple(dict.fromkeys([*self._places, "lemma", "base"]))
        self.hierarchical = tuple(name for name, at in self._places.items() if len(at) > 1)

    def folder(self) -> Path:
        if self.choice.replacement:
            return Path(self.choice.replacement)
        name = self.choice.arguments[0]
        folder = Path(self.choice.folder, Path(name).expanduser())
        return folder if folder.exists() else packaged_dictionary(name) or folder

    def word(self, surface: str, columns: list[str], unknown: bool) -> Word:
        values = {}
        for name, places in self._places.items():
            cells = [columns[place] for place in places if place < len(columns)]
            values[name] = intern("-".join([cell for cell in cells if cell != EMPTY]))
        lemma = values.get("lemma") or values.get("base") or surface
        return Word(
            pos=values.get("pos", ""),
            lemma=lemma,
            reading=values.get("reading", ""),
            form=values.get("form", ""),
            stratum=values.get("stratum", ""),
            unknown=unknown,
            base=values.get("base") or lemma,
            kana=values.get("kana", ""),
            features=tuple(pair for pair in values.items() if pair[1] and pair[0] not in FIELDS),
        )


def packaged_dictionary(name: str) -> Path | None:
    """Return the dictionary of the installed Python package `name`, such as ipadic, or None.

    The package is looked into, never imported, since a rule file must run no code.
    """
    module = name.replace("-", "_")
    spec = find_spec(module) if module.isidentifier() else None
    for package in (spec and spec.submodule_search_locations) or ():
        for pattern in ("sys.dic", "*/sys.dic"):
            for found in sorted(Path(package).glob(pattern)):
                return found.parent
    return None
