"""The rows of a lexicon in memory, packed so that a large one is ready at once."""

from collections.abc import Iterator, Mapping
from itertools import chain, groupby
from typing import Any, Self

from pretrans.terms.senses import find_senses


class Rows(Mapping[str, str]):
    """From a term to its packed senses, in the order of the terms.

    The terms that start with one character are a single text, called a block.
    """

    def __init__(self, blocks: Mapping[str, str]) -> None:
        self.blocks = blocks  # by initial: terms and their senses, each on a line
        self._searched: dict[str, str] = {}  # at hand, since `blocks` may decode them anew

    @classmethod
    def of(cls, rows: Mapping[str, str]) -> Self:
        """Any mapping from terms, of which none is empty, as `Rows`."""
        if isinstance(rows, cls):
            return rows
        by_initial = groupby(sorted(rows.items()), key=lambda row: row[0][0])
        return cls({initial: "\n".join(chain.from_iterable(each)) for initial, each in by_initial})

    def _pairs(self, initial: str) -> Iterator[tuple[str, str]]:
        lines = self.blocks[initial].split("\n")
        return zip(lines[::2], lines[1::2], strict=True)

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
        if (block := self._searched.get(term[:1])) is None:
            block = self._searched[term[:1]] = self.blocks.get(term[:1], "")
        senses = find_senses(block, term)
        return default if senses is None else senses

    def __contains__(self, term: object) -> bool:
        return isinstance(term, str) and self.get(term) is not None

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self.terms, self.blocks))

    def __bool__(self) -> bool:
        return bool(self.blocks)

    def __len__(self) -> int:
        return sum(block.count("\n") + 1 for block in self.blocks.values()) // 2

    def __or__(self, changed: Mapping[str, str]) -> "Rows":
        """These rows and the `changed` ones. Only the blocks that change are opened."""
        initials = {term[0] for term in changed} & self.blocks.keys()
        old = {term: senses for c in initials for term, senses in self._pairs(c)}
        return Rows(dict(sorted({**self.blocks, **Rows.of({**old, **changed}).blocks}.items())))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, str]]]:
        return type(self), (dict(self.blocks),)
