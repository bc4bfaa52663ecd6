"""Finding the lexicon rows behind edits."""

from collections.abc import Iterable, Iterator

from pretrans.analysers.normalise import fold
from pretrans.pack.pack import Pack
from pretrans.render import Edit


class LexiconRows:
    """Tells the edits that a pack's lexicon rows made from those that its rules computed."""

    def __init__(self, pack: Pack) -> None:
        self._lexicons = {file: name for name, each in pack.lexicons.items() for file in each.files}
        self._pack = pack
        self._entries: dict[str, dict[str, tuple[str, str]]] = {}  # by lexicon, then by origin

    def lexicon_of(self, origin: str) -> str | None:
        """Return the name of the lexicon that has a row at this file:line, if one does."""
        return self._lexicons.get(origin.rpartition(":")[0])

    def edits_in(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        """Yield those of the edits, and of their parts at any depth, that come from a row."""
        for edit in edits:
            if edit.parts:
                yield from self.edits_in(edit.parts)
            elif self.lexicon_of(edit.origin):
                yield edit

    def entry_at(self, origin: str, words: str) -> tuple[str, str]:
        """Return the term and the translation of the row at `origin`, which matched `words`."""
        name = self.lexicon_of(origin) or ""
        lexicon, likely = self._pack.lexicons[name], fold(words)
        for sense in lexicon.senses(likely):
            if sense.origin == origin:
                return likely, sense.translation
        if name not in self._entries:  # it matched by lemma, or in another case
            senses = ((term, sense) for term in lexicon.rows for sense in lexicon.senses(term))
            self._entries[name] = {s.origin: (term, s.translation) for term, s in senses}
        return self._entries[name].get(origin, (likely, ""))
