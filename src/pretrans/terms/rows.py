"""The rows of a lexicon in memory, packed so that a large one is ready at once."""

from collections.abc import ItemsView, Iterator, Mapping
from itertools import accumulate, chain, groupby
from typing import Any, Self

from pretrans.terms.senses import ERRORS, find_senses


class Blocks(Mapping[str, str]):
    """By initial, the terms that start with it and their senses, each on a line.

    These texts lie one after another in `data`, as UTF-8, and are decoded only when asked for.
    """

    def __init__(self, initials: str, offsets: list[int], data: bytes) -> None:
        self.initials, self.offsets, self.data = initials, offsets, data

    @classmethod
    def of(cls, encoded: Mapping[str, bytes]) -> Self:
        """The blocks that have these bytes, by initial."""
        initials = sorted(encoded)
        blocks = [encoded[initial] for initial in initials]
        offsets = list(accumulate(map(len, blocks), initial=0))
        return cls("".join(initials), offsets, b"".join(blocks))

    def encoded(self) -> dict[str, bytes]:
        """The bytes of each block, by initial."""
        offsets = self.offsets
        return {c: self.data[offsets[at] : offsets[at + 1]] for at, c in enumerate(self.initials)}

    def get(self, initial: str, default: Any = None) -> Any:
        if not initial or (at := self.initials.find(initial)) < 0:
            return default
        return self.data[self.offsets[at] : self.offsets[at + 1]].decode("utf-8", ERRORS)

    def __getitem__(self, initial: str) -> str:
        block: str | None = self.get(initial)
        if block is None:
            raise KeyError(initial)
        return block

    def __iter__(self) -> Iterator[str]:
        return iter(self.initials)

    def __len__(self) -> int:
        return len(self.initials)


class Rows(Mapping[str, str]):
    """From a term to its packed senses, in the order of the terms."""

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks

    @classmethod
    def of(cls, rows: Mapping[str, str]) -> Self:
        """Any mapping from terms, of which none is empty, as `Rows`."""
        return rows if isinstance(rows, cls) else cls(Blocks.of(_encoded(rows)))

    def _pairs(self, initial: str) -> Iterator[tuple[str, str]]:
        lines = self.blocks[initial].split("\n")
        return zip(lines[::2], lines[1::2], strict=True)

    def items(self) -> ItemsView[str, str]:
        """Every term and its senses, read straight through, with no search for each."""
        return dict(chain.from_iterable(map(self._pairs, self.blocks))).items()

    def terms(self, initial: str) -> list[str]:
        """The terms that start with this character, in order."""
        block = self.blocks.get(initial)
        return block.split("\n")[::2] if block else []

    def __getitem__(self, term: str) -> str:
        senses: str | None = self.get(term)
        if senses is None:
            raise KeyError(term)
        return senses

    def get(self, term: str, default: Any = None) -> Any:
        """The senses of a term. Its block is searched as it is, which saves much memory."""
        blocks = self.blocks
        if not term or (at := blocks.initials.find(term[0])) < 0:
            return default
        senses = find_senses(blocks.data, blocks.offsets[at], blocks.offsets[at + 1], term)
        return default if senses is None else senses

    def __contains__(self, term: object) -> bool:
        return isinstance(term, str) and self.get(term) is not None

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self.terms, self.blocks))

    def __bool__(self) -> bool:
        return bool(self.blocks)

    def __len__(self) -> int:
        return (self.blocks.data.count(b"\n") + len(self.blocks)) // 2

    def __or__(self, changed: Mapping[str, str]) -> "Rows":
        """These rows and the `changed` ones. Only the blocks that change are decoded."""
        initials = {term[0] for term in changed}.intersection(self.blocks)
        old = {term: senses for c in initials for term, senses in self._pairs(c)}
        return Rows(Blocks.of(self.blocks.encoded() | _encoded({**old, **changed})))


def _encoded(rows: Mapping[str, str]) -> dict[str, bytes]:
    by_initial = groupby(sorted(rows.items()), key=lambda row: row[0][0])
    return {
        initial: "\n".join(chain.from_iterable(each)).encode("utf-8", ERRORS)
        for initial, each in by_initial
    }
