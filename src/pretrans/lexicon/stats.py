"""How many rows a pack's lexicons have that are worth counting."""

from collections import Counter
from typing import NamedTuple

from pretrans.files.access import FilePath
from pretrans.lexicon.inventory import pack_inventories
from pretrans.lexicon.probe import Probe, translating
from pretrans.program.model import Program

NO_ORIGIN = "(none)"


class Size(NamedTuple):
    """Each distinct term of a lexicon is counted in one of these."""

    origins: Counter[str]  # those that can match, by their row's origin
    left_alone: int  # those that can match, in a lexicon that translates, and are not translated
    unmatched: int


def sizes(program: Program, dictionary: FilePath | None = None) -> dict[str, Size]:
    inventories = pack_inventories(program)
    probe = Probe(program, {n: each.translations for n, each in inventories.items()}, dictionary)
    found = {}
    for name, inventory in inventories.items():
        live = [inventory.rows[term] for term in sorted(probe.matching(inventory.rows, name))]
        counted = [x for x in live if not x.left_alone] if name in translating(program) else live
        origins = Counter(listed.row.origin or NO_ORIGIN for listed in counted)
        found[name] = Size(origins, len(live) - len(counted), len(inventory.rows) - len(live))
    return found
