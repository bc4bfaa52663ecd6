"""Driving MeCab quickly, with any dictionary. What its columns mean is left to the analysers."""

import csv
import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

import MeCab

from pretrans.analysers.mecab.dic_file import DicFile
from pretrans.errors import PretransError

# The search sees only an entry's surface, cost and two context ids, so among entries that share
# the surface and the ids it always picks the same: the cheapest, and of those the first. Printing
# the ids is much cheaper than printing features, which are looked up once for each word.
CUT = ["-F", r"%M\t%phl %phr\n", "-U", r"%M\t?%H\n"]

Entry = tuple[str, list[str], bool]  # a word as written, its columns, and whether it is unknown


class MecabDictionary:
    """A compiled MeCab dictionary in `folder`, with the user dictionaries `user`."""

    def __init__(self, folder: Path, user: Sequence[str] = ()) -> None:
        if not (folder / "sys.dic").is_file():
            raise PretransError("this is not a MeCab dictionary: it has no sys.dic", folder)
        self.folder = folder
        self._system = ["-r", os.devnull, "-d", str(folder), "-O", "", "-B", "", "-E", ""]
        # MeCab reads the list of user dictionaries as CSV.
        self._user = ['"{}"'.format(path.replace('"', '""')) for path in user]
        arguments = self._system + (["-u", ",".join(self._user)] if user else [])
        try:
            self._cutter = MeCab.Tagger(shlex.join(arguments + CUT))
        except RuntimeError:
            with_user = f" with {', '.join(user)}, which must be compiled for it" if user else ""
            raise PretransError(f"MeCab cannot open this dictionary{with_user}", folder) from None
        charset = self._cutter.dictionary_info().charset
        if charset.lower().replace("-", "") != "utf8":
            message = f"this dictionary is in {charset}. Use one that is compiled for UTF-8"
            raise PretransError(message, folder)
        self._files: list[DicFile] = []  # in the order in which MeCab searches them
        opened = self._cutter.dictionary_info()
        while opened:
            self._files.append(DicFile(opened.filename))
            opened = opened.next
        self._models: list[MeCab.Model] = []

    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        """Yield the keys of each text's words, as `Analyser.cut` does."""
        printed, parse = texts[:], self._cutter.parse
        # Texts that start alike use the same parts of the dictionary, which are then at hand.
        for index in sorted(range(len(texts)), key=texts.__getitem__):
            printed[index] = parse(texts[index])
        for lines in printed:
            keys = lines.split("\n")
            keys.pop()
            yield keys

    def entries(self, keys: list[str]) -> list[Entry]:
        """Return the dictionary's entry for each key that `cut` gave."""
        names = [key.lstrip(" ").partition("\t") for key in keys]
        features = [name[2][1:] for name in names]  # right for unknown words
        costs: dict[int, int] = {}  # by the index of the key
        for file in self._files:
            places: dict[int, int] = {}
            for index, (surface, _, tag) in enumerate(names):
                if not tag.startswith("?"):
                    left, _, right = tag.partition(" ")
                    for cost, place in file.entries(surface.encode(), int(left), int(right)):
                        if index not in costs or cost < costs[index]:
                            costs[index], places[index] = cost, place
            for index, found in zip(places, file.features(list(places.values())), strict=True):
                features[index] = found
        return [
            (name[0], _columns(features[index]), name[2].startswith("?"))
            for index, name in enumerate(names)
        ]

    def entries_spelt(self, text: str) -> Iterator[Entry]:
        """Yield every entry by which MeCab could read the whole of `text` as one word."""
        if not self._models:
            choices = [[], *(["-u", path] for path in self._user)]
            self._models = [MeCab.Model(shlex.join(self._system + more)) for more in choices]
        for model in self._models:
            lattice = model.createLattice()
            lattice.set_sentence(text)
            tagger = model.createTagger()  # it owns the nodes, so it must outlive the loop
            tagger.parse(lattice)
            node = lattice.begin_nodes(0)
            while node:
                if node.length == len(text.encode()):
                    yield text, _columns(node.feature), node.stat == MeCab.MECAB_UNK_NODE
                node = node.bnext


def _columns(feature: str) -> list[str]:
    return next(csv.reader([feature])) if '"' in feature else feature.split(",")
