"""MeCab with a UniDic dictionary."""

import csv
import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from sys import intern

import MeCab
import unidic_lite

from pretrans.analysers.word import Word
from pretrans.errors import PretransError

# The search sees only an entry's surface, cost and two context ids, so among entries that share
# the surface and the ids it always picks the same: the cheapest, and of those the last. Printing
# the ids is much cheaper than printing features, which are looked up once for each word.
CUT = ["-F", r"%M\t%phl %phr\n", "-U", r"%M\t?%H\n"]
ENTRIES = ["--partial", "--all-morphs", "-F", r"%m\t%phl %phr\t%c\t%H\n", "-U", r"\n"]
LOOKUPS_AT_ONCE = 100
# Pages of features stay mapped once read, 130 MB in the end; a new tagger starts without them.
LOOKUPS_PER_MAPPING = 2000
PROBE, PROBE_POS = "日本", "名詞-固有名詞-地名-国"


def dictionary_folder(dictionary: str | os.PathLike[str] | None) -> Path:
    if dictionary is None:
        return Path(unidic_lite.DICDIR)
    folder = Path(dictionary)
    if dictionary == "unidic" and not (folder / "sys.dic").is_file():
        try:
            from unidic import DICDIR
        except ImportError:
            DICDIR = os.devnull
        if not (folder := Path(DICDIR)).joinpath("sys.dic").is_file():
            raise PretransError(
                "the full UniDic is not installed. Install the extra `unidic`,"
                " then run: python -m unidic download"
            )
    if not (folder / "sys.dic").is_file():
        raise PretransError("this is not a MeCab dictionary: it has no sys.dic", folder)
    return folder


class MecabAnalyser:
    def __init__(
        self, dictionary: str | os.PathLike[str] | None = None, user: Sequence[str] = ()
    ) -> None:
        folder = dictionary_folder(dictionary)
        arguments = ["-r", os.devnull, "-d", str(folder), "-O", "", "-E", ""]
        if user:  # MeCab reads this list as CSV
            arguments += ["-u", ",".join('"{}"'.format(path.replace('"', '""')) for path in user)]
        try:
            self._cutter = MeCab.Tagger(shlex.join(arguments + CUT))
        except RuntimeError:
            with_user = f" with {', '.join(user)}, which must be compiled for it" if user else ""
            raise PretransError(f"MeCab cannot open this dictionary{with_user}", folder) from None
        self._lookup_arguments = shlex.join(arguments + ENTRIES)
        self._finder, self._found = MeCab.Tagger(self._lookup_arguments), 0
        charset = self._cutter.dictionary_info().charset.lower().replace("-", "")
        if charset != "utf8" or self.describe(next(self.cut([PROBE])))[0].pos != PROBE_POS:
            raise PretransError("this is not a UniDic in UTF-8, whose tags rules test", folder)

    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        for printed in list(map(self._cutter.parse, texts)):
            keys = printed.split("\n")
            del keys[-1]
            yield keys

    def describe(self, keys: list[str]) -> list[Word]:
        names = [key.lstrip(" ") for key in keys]
        features = self._features(sorted({name for name in names if "\t?" not in name}))
        words = []
        for name in names:
            surface, _, tag = name.partition("\t")
            words.append(_word(surface, features.get(name) or tag[1:], unknown=tag[0] == "?"))
        return words

    def _features(self, names: list[str]) -> dict[str, str]:
        costs: dict[str, int] = {}
        features = {}
        for start in range(0, len(names), LOOKUPS_AT_ONCE):
            if self._found >= LOOKUPS_PER_MAPPING:
                self._finder, self._found = MeCab.Tagger(self._lookup_arguments), 0
            wanted = set(names[start : start + LOOKUPS_AT_ONCE])
            self._found += len(wanted)
            query = "".join({name.partition("\t")[0] + "\t*\n" for name in wanted})
            for entry in filter(None, self._finder.parse(query).split("\n")):
                name, cost, feature = entry.rsplit("\t", 2)
                if name in wanted and int(cost) <= costs.setdefault(name, int(cost)):
                    costs[name], features[name] = int(cost), feature
        return features


def _word(surface: str, feature: str, unknown: bool) -> Word:
    fields = feature.split(",", 13)
    if '"' in feature and feature.count(",", 0, feature.index('"')) < 13:
        fields = next(csv.reader([feature]))
    pos = intern("-".join(fields[:4]).replace("-*", ""))
    if len(fields) < 13:
        return Word(pos, surface, unknown=unknown)
    lemma = fields[7].partition("-")[0] or fields[7]  # it may carry a gloss: ライト-light
    return Word(pos, lemma, fields[6], intern(fields[5].strip("*")), intern(fields[12]))
