"""A bound on what the engine remembers of the words that it has met."""

from typing import Any, Final, TypeVar

# What an entry weighs, in units of about 300 bytes.
SMALL: Final = 1  # a copy of a token
LARGE: Final = 4  # a word, or what a rule makes of a match
MAX_WEIGHT = 640_000

Table = TypeVar("Table", bound=dict[Any, Any])


class Memory:
    """When full, it drops the newest quarter: the words met first are mostly the frequent ones."""

    def __init__(self) -> None:
        self.weight = 0
        self._tables: list[dict[Any, Any]] = []
        self._kept: tuple[int, list[int]] = (0, [])

    def register(self, table: Table) -> Table:
        """Register a memo, whose entries are then counted and dropped with the others."""
        self._tables.append(table)
        self._kept[1].append(0)
        return table

    def trim(self) -> None:
        """Call between batches: it notes the three-quarter point, and returns to it when full."""
        if self.weight <= MAX_WEIGHT * 3 // 4:
            if self.weight > self._kept[0] + MAX_WEIGHT // 50:
                self._kept = (self.weight, [len(table) for table in self._tables])
        elif self.weight > MAX_WEIGHT:
            self.weight, sizes = self._kept
            for table, size in zip(self._tables, sizes, strict=True):
                while len(table) > size:
                    table.popitem()

    def clear(self) -> None:
        """Empty every memo."""
        for table in self._tables:
            table.clear()
        self.weight, self._kept = 0, (0, [0] * len(self._tables))
