"""The rows of a lexicon in memory, packed so that a large one is ready at once."""

from collections.abc import Iterator, Mapping
from itertools import chain, groupby
from typing import Self

NO_ROWS: dict[str, str] = {}


class Rows(Mapping[str, str]):
    """From a term to its packed senses, in the order of the terms.

    The terms that start with one character are a single text until one of them is asked for.
    """

    def __init__(self, blocks: Mapping[str, str]) -> None:
        self.blocks = blocks  # by initial: terms and their senses, each on a line
        self._opened: dict[str, dict[str, str]] = {}

    @classmethod
    def of(cls, rows: Mapping[str, str]) -> Self:
        """Any mapping from terms, of which none is empty, as `Rows`."""
        if isinstance(rows, cls):
            return rows
        by_initial = groupby(sorted(rows.items()), key=lambda row: row[0][0])
        return cls({initial: "\n".join(chain.from_iterable(each)) for initial, each in by_initial})

    def starting_with(self, initial: str) -> dict[str, str]:
        """The rows whose terms start with this character, in order."""
        if (rows := self._opened.get(initial)) is None:
            if (block := self.blocks.get(initial)) is None:
                return NO_ROWS
            lines = block.split("\n")
            rows = self._opened[initial] = dict(zip(lines[::2], lines[1::2], strict=True))
        return rows

    def __getitem__(self, term: str) -> str:
        return self.starting_with(term[:1])[term]

    def __contains__(self, term: object) -> bool:
        return isinstance(term, str) and term in self.starting_with(term[:1])

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self.starting_with, self.blocks))

    def __len__(self) -> int:
        return sum(block.count("\n") + 1 for block in self.blocks.values()) // 2

    def __or__(self, changed: Mapping[str, str]) -> "Rows":
        """These rows and the `changed` ones. Only the blocks that change are opened."""
        initials = {term[0] for term in changed} & self.blocks.keys()
        old = {term: senses for c in initials for term, senses in self.starting_with(c).items()}
        return Rows(dict(sorted({**self.blocks, **Rows.of({**old, **changed}).blocks}.items())))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, str]]]:
        return type(self), (dict(self.blocks),)
