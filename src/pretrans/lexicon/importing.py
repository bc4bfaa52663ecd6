"""Turning glossaries into the lexicons of a pack."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.lexicon.inventory import COLUMNS, CONFLICT, NEVER_MATCHES, Finding, take_inventory
from pretrans.lexicon.overlay import Overlay
from pretrans.lexicon.probe import Probe, translating, translations_of
from pretrans.pack.pack import load

REPORT = "dropped"


class Imported(NamedTuple):
    counts: dict[str, int]  # by lexicon
    dropped: list[Finding]


def import_glossaries(
    pack: FilePath,
    files: Sequence[str],
    folder: FilePath,
    *,
    origin: str | None = None,
    dictionary: FilePath | None = None,
    force: bool = False,
) -> Imported:
    """Write an overlay on `pack` in which each term is in the lexicon whose rule takes it."""
    base = load(pack, dictionary=dictionary)
    if not (names := translating(base.program)):
        raise PretransError(f"no rule of {base.name} translates with a lexicon.")
    overlay = Overlay(folder, pack, base.program, force)
    overlay.spare(files, [*names, REPORT])
    inventory = take_inventory([files], base.program.languages)
    dropped = inventory.findings
    if not (inventory.rows or dropped):
        raise PretransError("there are no terms to import.", ", ".join(files))
    disputed = {finding.listed.place for finding in dropped if finding.kind == CONFLICT}
    new = {
        t: text
        for t, text in inventory.translations.items()
        if inventory.rows[t].place not in disputed
    }
    old = translations_of(base)
    probe = Probe(base.program, old | {name: old[name] | new for name in names}, dictionary)
    entries: dict[str, list[tuple[str, str, str]]] = {name: [] for name in names}
    counts = dict.fromkeys(names, 0)
    homes = probe.homes(new, names)
    for term in new:
        listed = inventory.rows[term]
        if (home := homes.get(term)) is None:
            dropped.append(Finding(NEVER_MATCHES, listed, probe.obstacle(term)))
            continue
        counts[home] += 1
        credit = origin or listed.row.origin or Path(listed.file).name
        for name in names:  # or the pack's own row would win wherever the word is tagged otherwise
            if name == home or term in old[name]:
                entries[name].append((listed.row.term, listed.row.translation, credit))
    dropped.sort(key=lambda f: (files.index(f.listed.file), f.listed.row.sheet, f.listed.row.line))
    overlay.report(REPORT, COLUMNS, (finding.cells for finding in dropped))
    overlay.write("import", entries)
    return Imported(counts, dropped)
