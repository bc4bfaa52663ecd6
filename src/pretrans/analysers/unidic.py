"""Japanese, through MeCab and a UniDic dictionary."""

import csv
from collections.abc import Mapping
from pathlib import Path

from pretrans.analysers.base import STARTERS
from pretrans.analysers.mecab.unidic_words import CONJUGATION, FORM, unidic_word
from pretrans.analysers.named_columns import MecabAnalyser, packaged_dictionary
from pretrans.analysers.word import Word
from pretrans.errors import PretransError

PROBE, PROBE_POS = "日本", "名詞-固有名詞-地名-国"
PACKAGES = {
    None: ("unidic-lite", "unidic-lite is not installed. Install pretrans again"),
    "unidic": (
        "unidic",
        "the full UniDic is not installed. Install the extra `unidic`,"
        " then run: python -m unidic download",
    ),
}


class UnidicAnalyser(MecabAnalyser):
    """Uses unidic-lite, unless the user names another UniDic."""

    summary = "Japanese, by MeCab and UniDic"
    language = "ja"
    features = (
        "pos", "lemma", "base", "reading", "kana", "pronunciation", "form", "conjugation", "stratum"
    )  # fmt: skip
    hierarchical = ("pos", "form", "conjugation")
    starter = STARTERS / "unidic"

    @property
    def term_pattern(self) -> str:  # type: ignore[override]
        return Path(__file__).with_name("unidic-terms.txt").read_text(encoding="utf-8")

    def folder(self) -> Path:
        chosen = self.choice.replacement
        if chosen and (chosen not in PACKAGES or Path(chosen, "sys.dic").is_file()):
            return Path(chosen)
        package, advice = PACKAGES[chosen or None]
        if (folder := packaged_dictionary(package)) is None:
            raise PretransError(advice)
        return folder

    def open(self) -> None:
        super().open()
        if self.describe(next(self.cut([PROBE])))[0].pos != PROBE_POS:
            raise PretransError(
                "this is not a UniDic, whose tags the rules test."
                " A pack for another dictionary starts with `analyser mecab`",
                self.folder(),
            )

    def word(self, surface: str, columns: list[str], unknown: bool) -> Word:
        return unidic_word(surface, columns, unknown)

    def known_values(self) -> Mapping[str, set[str]]:
        contexts = self.folder() / "left-id.def"  # it has a line for each kind of word
        if not contexts.is_file():
            return {}
        lines = contexts.read_text(encoding="utf-8").splitlines()
        rows = list(csv.reader(line.partition(" ")[2] for line in lines[1:]))
        tags = {
            "pos": {"-".join(row[:4]).replace("-*", "") for row in rows},
            "conjugation": {row[CONJUGATION] for row in rows},
            "form": {row[FORM] for row in rows},
            "stratum": {row[8] for row in rows},
        }
        return {
            name: {value for tag in found - {"*"} for value in self.tested_values(name, tag)}
            for name, found in tags.items()
        }
