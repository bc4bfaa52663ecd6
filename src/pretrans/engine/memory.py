"""A bound on what the engine remembers of the words that it has met."""

from typing import Any, TypeVar

MAX_WEIGHT = 90_000  # about 80 MB

Table = TypeVar("Table", bound=dict[Any, Any])


class Memory:
    """When it is full, the newer half goes: the words met first are mostly the frequent ones."""

    def __init__(self) -> None:
        self.weight = 0  # roughly the tokens and prefixes held, a long one counting for more
        self._tables: list[dict[Any, Any]] = []
        self._halfway: tuple[int, list[int]] = (0, [])

    def holding(self, table: Table) -> Table:
        self._tables.append(table)
        self._halfway[1].append(0)
        return table

    def trim(self) -> None:
        if self.weight <= MAX_WEIGHT // 2:
            if self.weight > self._halfway[0] + MAX_WEIGHT // 50:
                self._halfway = (self.weight, [len(table) for table in self._tables])
        elif self.weight > MAX_WEIGHT:
            self.weight, sizes = self._halfway
            for table, size in zip(self._tables, sizes, strict=True):
                while len(table) > size:
                    table.popitem()

    def clear(self) -> None:
        for table in self._tables:
            table.clear()
        self.weight, self._halfway = 0, (0, [0] * len(self._tables))
