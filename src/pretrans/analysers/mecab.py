"""Driving MeCab quickly, with any dictionary. What its columns mean is left to the analysers."""

import csv
import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

import MeCab

from pretrans.errors import PretransError

# The search sees only an entry's surface, cost and two context ids, so among entries that share
# the surface and the ids it always picks the same: the cheapest, and of those the last. Printing
# the ids is much cheaper than printing features, which are looked up once for each word.
CUT = ["-F", r"%M\t%phl %phr\n", "-U", r"%M\t?%H\n"]
ENTRIES = ["--partial", "--all-morphs", "-F", r"%m\t%phl %phr\t%c\t%H\n", "-U", r"\n"]
LOOKUPS_AT_ONCE = 100
# Pages of features stay mapped once read, 130 MB in the end; a new tagger starts without them.
LOOKUPS_PER_MAPPING = 400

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
        self._lookup_arguments = shlex.join(arguments + ENTRIES)
        self._finder, self._found = MeCab.Tagger(self._lookup_arguments), 0
        self._models: list[MeCab.Model] = []

    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        """Yield the keys of each text's words, as `Analyser.cut` does."""
        for printed in list(map(self._cutter.parse, texts)):
            keys = printed.split("\n")
            del keys[-1]
            yield keys

    def entries(self, keys: list[str]) -> Iterator[Entry]:
        """Yield the dictionary's entry for each key that `cut` gave."""
        names = [key.lstrip(" ") for key in keys]
        features = self._features(sorted({name for name in names if "\t?" not in name}))
        for name in names:
            surface, _, tag = name.partition("\t")
            yield surface, _columns(features.get(name) or tag[1:]), tag[0] == "?"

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


def _columns(feature: str) -> list[str]:
    return next(csv.reader([feature])) if '"' in feature else feature.split(",")
