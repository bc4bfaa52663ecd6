"""Telling the user what a model did wrong with its slots."""

from collections import Counter
from collections.abc import Sequence

import click

from pretrans.slots.restoring import SlotFault

LISTED = 10


class FaultLog:
    """Lists the first faults that could not be repaired, and counts them all, on standard error."""

    def __init__(self, name: str, quiet: bool) -> None:
        self._name, self._quiet = name, quiet
        self._counts, self._repaired = Counter[str](), Counter[str]()

    def add(self, line: int, faults: Sequence[SlotFault]) -> None:
        """Note the faults of one line."""
        for fault in faults:
            self._counts[fault.kind] += 1
            self._repaired[fault.kind] += fault.repaired
            left = self._counts.total() - self._repaired.total()
            if not (self._quiet or fault.repaired) and left <= LISTED:
                click.echo(f"{self._name}:{line}: the model {fault.kind} '{fault.text}'", err=True)

    def summarise(self) -> None:
        """Print the counts, if there was any fault."""
        kinds = [
            f"{n:,} {kind} ({self._repaired[kind]:,} repaired)" for kind, n in self._counts.items()
        ]
        if kinds and not self._quiet:
            click.echo(f"Slots: {', '.join(kinds)}.", err=True)
