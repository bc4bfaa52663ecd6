"""What an analyser can ever say: its tags, and the words that it can give as one token."""

import csv
import os
import shlex
from itertools import accumulate

import MeCab

from pretrans.analysers.mecab import dictionary_folder
from pretrans.analysers.normalise import NARROW
from pretrans.analysers.words import PIECE
from pretrans.pack.pack import Pack

WIDEN = {narrow: wide for wide, narrow in NARROW.items()}


class PlainWords:
    def __init__(self) -> None:
        self.tags = {"pos": set(PIECE.groupindex), "form": set(), "stratum": set()}

    def lemmas(self, text: str) -> set[str]:
        """Those of all the ways in which the text can be one token."""
        return {text.lower()} if PIECE.fullmatch(text) else set()


class Unidic:
    def __init__(self, pack: Pack) -> None:
        folder = dictionary_folder(pack.dictionary)
        arguments = ["-r", os.devnull, "-d", str(folder)]
        user = [
            ["-u", '"{}"'.format(path.replace('"', '""'))] for path in pack.program.dictionaries
        ]
        self._models = [MeCab.Model(shlex.join(arguments + more)) for more in [[], *user]]
        self.tags: dict[str, set[str]] = {}
        if (contexts := folder / "left-id.def").is_file():  # a line for each kind of word
            lines = contexts.read_text(encoding="utf-8").splitlines()
            rows = list(csv.reader(line.partition(" ")[2] for line in lines[1:]))
            self.tags = {
                "pos": _headings({"-".join(row[:4]).replace("-*", "") for row in rows}),
                "form": _headings({row[5] for row in rows}),
                "stratum": _headings({row[8] for row in rows}),
            }

    def lemmas(self, text: str) -> set[str]:
        found = set()
        for model in self._models:
            for spelling in {text, text.translate(WIDEN)}:
                lattice = model.createLattice()
                lattice.set_sentence(spelling)
                tagger = model.createTagger()  # it owns the nodes
                tagger.parse(lattice)
                node = lattice.begin_nodes(0)
                while node:
                    if node.length == len(spelling.encode()):
                        lemma = "".join(next(csv.reader([node.feature]))[7:8]) or text
                        found.add(lemma.partition("-")[0] or lemma)
                    node = node.bnext
        return found


def dictionary_of(pack: Pack) -> PlainWords | Unidic:
    return PlainWords() if pack.program.analyser == "words" else Unidic(pack)


def _headings(tags: set[str]) -> set[str]:
    return {part for tag in tags - {"*"} for part in accumulate(tag.split("-"), "{}-{}".format)}
