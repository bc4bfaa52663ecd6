"""Edits, which are the engine's result. Every output format is a view of them."""

from typing import Any, NamedTuple


class Edit(NamedTuple):
    """`source[start:end]` becomes `output`. `origin` is the rule or lexicon row, as file:line."""

    start: int
    end: int
    output: str
    level: str
    rule: str
    origin: str

    @property
    def parts(self) -> tuple["Edit", ...]:
        """The earlier edits and lexicon rows that the output was built from, in source order."""
        return ()

    def as_json(self) -> dict[str, Any]:
        """The six fields by name, and `parts` if there are any."""
        fields = self._asdict()
        if self.parts:
            fields["parts"] = [part.as_json() for part in self.parts]
        return fields


class _CompoundEdit(Edit):
    """Holds the parts outside the tuple, so that every edit unpacks into the same six values."""

    held: tuple[Edit, ...] = ()

    @property
    def parts(self) -> tuple[Edit, ...]:
        return self.held

    def __repr__(self) -> str:
        return f"{repr(Edit(*self)).removesuffix(')')}, parts={self.held!r})"


def with_parts(edit: Edit, parts: tuple[Edit, ...]) -> Edit:
    """A copy of `edit` that has these parts."""
    if not parts:
        return Edit(*edit)
    compound = _CompoundEdit(*edit)
    compound.held = parts
    return compound
