"""MeCab with a UniDic dictionary."""

import csv
import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

import MeCab
import unidic_lite

from pretrans.analysis.word import Word
from pretrans.errors import PretransError

# The search sees only an entry's surface, cost and two context ids, so among entries that share
# the surface and the ids it always picks the same one. Those three identify the word, and
# printing them is much cheaper than printing its features.
FORMATS = ["-O", "", "-F", r"%M\t%phl %phr\n", "-U", r"%M\t%phl\n", "-E", ""]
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
        arguments = ["-r", os.devnull, "-d", str(folder), *FORMATS]
        if user:  # MeCab reads this list as CSV
            arguments += ["-u", ",".join('"{}"'.format(path.replace('"', '""')) for path in user)]
        try:
            self._model = MeCab.Model(shlex.join(arguments))
        except RuntimeError:
            with_user = f" with {', '.join(user)}, which must be compiled for it" if user else ""
            raise PretransError(f"MeCab cannot open this dictionary{with_user}", folder) from None
        self._tagger, self._lattice = self._model.createTagger(), self._model.createLattice()
        charset = self._model.dictionary_info().charset.lower().replace("-", "")
        if charset != "utf8" or not self.cut(PROBE) or self._first_pos() != PROBE_POS:
            raise PretransError("this is not a UniDic in UTF-8, whose tags rules test", folder)

    def _first_pos(self) -> str:
        return next(self.describe([0])).pos

    def cut(self, text: str) -> list[str]:
        lattice = self._lattice
        lattice.set_sentence(text)
        self._tagger.parse(lattice)
        keys: list[str] = lattice.toString().split("\n")
        del keys[-1]
        return keys

    def describe(self, indices: list[int]) -> Iterator[Word]:
        node, at = self._lattice.bos_node(), -1
        for index in indices:
            for _ in range(index - at):
                node = node.next
            at = index
            fields = node.feature.split(",", 13)
            if '"' in "".join(fields[:13]):
                fields = next(csv.reader([node.feature]))
            pos = "-".join(fields[:4]).replace("-*", "")
            if len(fields) < 13:
                yield Word(pos, node.surface, unknown=node.stat == MeCab.MECAB_UNK_NODE)
            else:  # a lemma may carry a gloss: ライト-light
                lemma = fields[7].partition("-")[0] or fields[7]
                yield Word(pos, lemma, fields[6], fields[5].strip("*"), fields[12])
