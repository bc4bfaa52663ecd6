"""Turning glossaries into the lexicons of a pack."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pretrans.batch.collector import seldom_collecting
from pretrans.compiler.problems import RuleError
from pretrans.errors import PretransError, did_you_mean
from pretrans.files.access import FilePath
from pretrans.files.glossary.options import FOR_GLOSSARIES, GlossaryOptions
from pretrans.files.glossary.reader import no_usable_term
from pretrans.files.glossary.report import report_on
from pretrans.files.glossary.rows import Row, Unused, in_sheet
from pretrans.files.shipped import ENTRY
from pretrans.files.sources import Sources
from pretrans.lexicon.columns import ColumnGuide
from pretrans.lexicon.entries import NUMBERED
from pretrans.lexicon.inventory import (
    COLUMNS,
    CONFLICT,
    NEVER_MATCHES,
    UNUSED,
    Inventory,
    ListedRow,
    RowFinding,
    take_inventory,
)
from pretrans.lexicon.overlay import Overlay, lexicons_to_write
from pretrans.lexicon.probe import TermProbe
from pretrans.lexicon.roles import general_lexicons, required_columns, translating
from pretrans.pack.pack import Pack, load, load_program
from pretrans.program.levels import DEFAULT_LEVEL, rank
from pretrans.terms.lexicon import condition_of

REPORT = "dropped"


class Imported(NamedTuple):
    """What `import_glossaries` did."""

    counts: dict[str, int]  # of the terms that went into each lexicon
    dropped: list[RowFinding]


@seldom_collecting()
def import_glossaries(
    pack: FilePath,
    files: Sequence[str],
    folder: FilePath,
    *,
    lexicon: str | None = None,
    options: GlossaryOptions = FOR_GLOSSARIES,
    origin: str | None = None,
    dictionary: FilePath | None = None,
    force: bool = False,
    jobs: int | None = 1,
) -> Imported:
    """Write into `folder` a pack that extends `pack` with the terms of the glossaries `files`.

    Each term goes, with its senses and columns, into the lexicon whose rule takes it, or into
    `lexicon` if that is given. `origin` credits every row. Raises PretransError.
    """
    base = load(pack, dictionary=dictionary)
    names = _lexicons(base, lexicon)
    overlay = Overlay(folder, pack, base.program, force)
    overlay.protect(files, [*names, REPORT])
    inventory = read_glossaries(files, base, options)
    senses, dropped = inventory
    _check_contexts(pack, base, names[0], [listed for own in senses.values() for listed in own])
    disputed = {finding.listed.place for finding in dropped if finding.kind == CONFLICT}
    for term in list(senses) if disputed else ():
        senses[term] = [listed for listed in senses[term] if listed.place not in disputed]
        if not senses[term]:
            del senses[term]
    homes, obstacles = (
        (dict.fromkeys(senses, lexicon), {}) if lexicon else sort_terms(base, inventory, jobs)
    )
    for term, obstacle in obstacles.items():
        dropped += (RowFinding(NEVER_MATCHES, listed, obstacle) for listed in senses[term])
    dropped.sort(key=lambda f: (files.index(f.listed.file), f.listed.row.sheet, f.listed.row.line))
    rows = _rows(base, names, senses, homes, origin)
    overlay.report(REPORT, COLUMNS, (finding.cells for finding in dropped))
    overlay.write("import", rows)
    counts = Counter(homes.values())
    return Imported({name: counts[name] for name in rows}, dropped)


def read_glossaries(files: Sequence[str], pack: Pack, options: GlossaryOptions) -> Inventory:
    """Return the inventory of glossaries. Raises PretransError if one has no usable term."""
    inventory = take_inventory([files], pack.program.languages, options)
    used = {listed.file for rows in inventory.senses.values() for listed in rows}
    used.update(finding.listed.file for finding in inventory.findings if finding.kind != UNUSED)
    for file in files:
        if file not in used:
            unused = [
                Unused(f.listed.row, f.detail) for f in inventory.findings if f.listed.file == file
            ]
            raise no_usable_term(report_on(file, [], unused))
    return inventory


def sort_terms(
    pack: Pack, glossary: Inventory, jobs: int | None
) -> tuple[dict[str, str], dict[str, str]]:
    """Return the lexicon whose rule would take each term, and why no rule would take the rest.

    The general lexicons of the lowest level come first. The others get only a term that they take
    by itself: in the example of a rule for verbs, even the title of a film may pass for one.
    """
    homes: dict[str, str] = {}
    columns = {column for lexicon in pack.lexicons.values() for column in lexicon.columns}
    rows, first = list(glossary.trial_rows(columns)), None
    required = required_columns(pack.program)
    for level, names in _in_turn(pack):
        lexicons = dict(pack.lexicons)
        for name in names:
            known, needed = lexicons[name].rows, required.get(name)
            own = (r for r in rows if not needed or r.term in known or needed & r.columns.keys())
            lexicons[name] = lexicons[name].with_rows(NUMBERED, own)
        probe = TermProbe(Pack(pack.program, lexicons, pack.dictionary, pack.analyser), jobs=jobs)
        homes |= probe.homes((row.term for row in rows), names, only_alone=bool(first))
        first = first or (probe, level)
        if not (rows := [row for row in rows if row.term not in homes]):
            break
    return homes, first[0].obstacles([row.term for row in rows], first[1]) if first else {}


def _in_turn(pack: Pack) -> list[tuple[str, list[str]]]:
    """Return the lexicons that translate in the groups in which they are tried, with a level."""
    general = general_lexicons(pack.program)
    levels = sorted(set(general.values()), key=rank)
    groups = [(level, [name for name in general if general[name] == level]) for level in levels]
    special = [name for name in translating(pack.program) if name not in general]
    return groups + [(pack.levels[-1], special)] * bool(special)


def _check_contexts(pack: FilePath, base: Pack, lexicon: str, rows: list[ListedRow]) -> None:
    """Raise PretransError, naming the glossary's own row, if a sense's context has a mistake."""
    conditional = [listed for listed in rows if condition_of(listed.row.columns)]
    if not conditional:
        return
    conditional.sort(key=lambda listed: listed.row.term)  # as they are written, from line 2
    with TemporaryDirectory() as folder:
        trial = {lexicon: [listed.row for listed in conditional]}
        Overlay(folder, pack, base.program, force=True).write("import", trial)
        try:
            load_program(Path(folder, ENTRY), Sources())
        except RuleError as error:
            file, row = conditional[(error.line or 2) - 2]
            raise PretransError(in_sheet(row.sheet) + error.message, file, row.line) from None


def _lexicons(pack: Pack, chosen: str | None) -> list[str]:
    """Return the lexicons that may get terms."""
    known = list(pack.program.lexicons)
    if chosen in known:
        return [chosen]
    advice = f"Its lexicons are {', '.join(known)}."
    if chosen:
        hint = did_you_mean(chosen, known) or f" {advice}"
        raise PretransError(f"{pack.name} has no lexicon '{chosen}'.{hint}")
    names = lexicons_to_write(pack.program, None)
    if pack.analyser.input_format:
        raise PretransError(
            f"{pack.name} cannot analyse a term to find its lexicon. Give --lexicon. {advice}"
        )
    return names


def _rows(
    pack: Pack,
    names: list[str],
    senses: Mapping[str, list[ListedRow]],
    homes: Mapping[str, str],
    origin: str | None,
) -> dict[str, list[Row]]:
    """Return the rows for each lexicon of the default level, and for any other that gets some."""
    general = general_lexicons(pack.program)
    usual = [name for name in names if general.get(name) == DEFAULT_LEVEL]
    competing = {*usual, *required_columns(pack.program)}.intersection(names)
    rows: dict[str, list[Row]] = {name: [] for name in names}
    guides = {name: ColumnGuide(pack.lexicons[name]) for name in names}
    credits = {file: Path(file).name for file in {x.file for own in senses.values() for x in own}}
    terms = {name: set(pack.lexicons[name].rows) for name in competing}
    for term, home in homes.items():
        # The pack's own row in another lexicon would win wherever the word is tagged otherwise.
        rivals = [n for n in competing if home in competing and term in terms[n]]
        for name in {home, *rivals}:
            for file, row in senses[term]:
                credit = origin or row.origin or credits[file]
                columns = guides[name].completed(term, row)
                rows[name].append(Row(row.term, row.translation, credit, row.line, "", columns))
    return {name: own for name, own in rows.items() if own or name in usual}
