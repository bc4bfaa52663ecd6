"""The slots file: for each line of text, one line of JSON that lists its slots."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.access import COMPRESSORS, FilePath, writing_text
from pretrans.files.lines import read_lines
from pretrans.slots.symbols import IN_SIGHT, KIND_OF, RESERVED, Slot

TYPES = [str, str, int, bool, str]
# A file is taken for another text's once this many lines, and this share of those with a symbol,
# have a symbol that their own slots lack, and the slots of the line above fit them about as well.
STRANGE_LINES, STRANGE_SHARE, AS_WELL = 10, 0.2, 0.7
CHECK_EVERY = 1000  # lines


def to_record(slots: Sequence[Slot]) -> str:
    """Return the line of a slots file that lists `slots`. Default values are left out."""
    defaults = Slot._field_defaults.items()
    records = [dict(item for item in s._asdict().items() if item not in defaults) for s in slots]
    return json.dumps(records, ensure_ascii=False)


@contextmanager
def writing_slots(path: FilePath, as_it_goes: bool) -> Iterator[Callable[[list[str]], None]]:
    """Yield a function that adds records to a slots file.

    The file appears only once it is whole, unless `as_it_goes`. That is for a pipe from `apply`
    through a decoder to `restore`, which reads a line's slots while later ones are being written.
    """
    direct = as_it_goes and Path(path).suffix.lower() not in COMPRESSORS
    with open(path, "w", encoding="utf-8", newline="") if direct else writing_text(path) as file:

        def add(records: list[str]) -> None:
            file.writelines(record + "\n" for record in records)
            if direct:
                file.flush()

        yield add


def read_slots(path: FilePath) -> Iterator[list[Slot]]:
    """Yield the slots of each line. Raises PretransError at a line that is not a list of slots."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():  # an editor's; a line with no slots is written as []
            continue
        try:
            records = json.loads(line)
            slots = [Slot(**record) for record in records] if isinstance(records, list) else None
        except (ValueError, TypeError, RecursionError):
            slots = None
        if slots is None or not all(map(_is_sound, slots)):
            message = "this is not a line of a slots file. Give the file that `apply --slots` wrote"
            raise PretransError(message, path, number)
        yield slots


def with_slots(
    translations: Iterable[str], path: FilePath, candidates: int = 1
) -> Iterator[tuple[list[str], list[Slot]]]:
    """Yield the `candidates` translations of each source line, with that line's slots.

    Raises PretransError if the slots file has another number of lines, or is plainly another
    text's; spare blank lines after the last translation are ignored. The file is opened only once
    a translation has come, since `apply` may be writing it at the other end of a pipe.
    """
    lines, records = iter(translations), read_slots(path)
    fit, count = _Fit(path), 0
    while group := list(islice(lines, candidates)):
        slots = next(records, None)
        if slots is None or len(group) < candidates:
            spare = Counter(bool(line.strip()) for line in chain(group, lines))
            if slots is None and not spare[True]:
                break
            have = count * candidates + spare.total()
            raise _unequal(path, count + (slots is not None) + _count(records), have, candidates)
        fit.add(group[0], slots)
        if (count := count + 1) % CHECK_EVERY == 0:
            fit.check()
        yield group, slots
    if more := _count(records):
        raise _unequal(path, count + more, count * candidates, candidates)
    fit.check()


class _Fit:
    """Tells a model that invents slots from a slots file that belongs to other lines."""

    def __init__(self, path: FilePath) -> None:
        self.path = path
        self.above: set[str] = set()
        self.with_symbols = self.strange = self.strange_to_above = 0

    def add(self, translation: str, slots: list[Slot]) -> None:
        written = KIND_OF.keys() & RESERVED.findall(translation)
        own = {slot.symbol for slot in slots}
        self.with_symbols += bool(written)
        self.strange += not written <= own
        self.strange_to_above += not written <= self.above
        self.above = own

    def check(self) -> None:
        most = STRANGE_LINES, STRANGE_SHARE * self.with_symbols, AS_WELL * self.strange_to_above
        if self.strange >= max(most):
            raise PretransError(
                f"these slots do not fit the translations: {self.strange:,} lines have a symbol"
                " that their slots lack. The file is of another text, or the lines were reordered",
                self.path,
            )


def _is_sound(slot: Slot) -> bool:
    if list(map(type, slot)) != TYPES:
        return False
    return bool(slot.text if slot.symbol == IN_SIGHT else RESERVED.fullmatch(slot.symbol))


def _count(records: Iterable[object]) -> int:
    return sum(1 for _ in records)


def _unequal(path: FilePath, records: int, translations: int, candidates: int) -> PretransError:
    each = f", at {candidates} for each" if candidates > 1 else ""
    return PretransError(
        f"this has the slots of {records:,} lines, but there are {translations:,} translations"
        f"{each}. Give the slots file that was written with the translated text",
        path,
    )
