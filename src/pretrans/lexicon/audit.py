"""Finding the rows of lexicons and glossaries that deserve a second look."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pretrans.batch.collector import seldom_collecting
from pretrans.files.access import FilePath
from pretrans.files.glossary.options import FOR_GLOSSARIES, GlossaryOptions
from pretrans.lexicon.contradictions import contradicted_rows
from pretrans.lexicon.corpus.evidence import PairSource
from pretrans.lexicon.doubts import doubts
from pretrans.lexicon.entries import NO_LEXICON, NUMBERED, number_in
from pretrans.lexicon.importing import sort_terms
from pretrans.lexicon.inventory import (
    NEVER_MATCHES,
    Inventory,
    ListedRow,
    RowFinding,
    pack_inventories,
    take_inventory,
    trial_pack,
)
from pretrans.lexicon.probe import TermProbe
from pretrans.lexicon.roles import lowest_levels, translating
from pretrans.pack.pack import Pack, load_lexicons
from pretrans.program.glossary import GLOSSARY, with_glossary
from pretrans.program.levels import DEFAULT_LEVEL, rank
from pretrans.program.model import Program
from pretrans.terms.lexicon import condition_of

GLOSSARY_ONLY, CONTRADICTED = "glossary-only", "contradicted"


@seldom_collecting()
def audit(
    program: Program,
    files: Sequence[str] = (),
    pairs: PairSource | None = None,
    dictionary: FilePath | None = None,
    *,
    options: GlossaryOptions = FOR_GLOSSARIES,
    level: str = DEFAULT_LEVEL,
    jobs: int | None = 1,
) -> list[RowFinding]:
    """Return the findings in the lexicons of a pack, or only in `files`, sorted by their kind.

    A file that is not one of the pack's is read as a glossary, with the `options`. With `pairs`,
    rows that the corpus contradicts at `level` are found too.
    """
    own = {file for layers in program.lexicons.values() for layer in layers for file in layer}
    known, given = ({Path(file).resolve() for file in each} for each in (own, files))
    chosen = {file for file in own if not files or Path(file).resolve() in given}
    glossaries = [file for file in files if Path(file).resolve() not in known]
    findings: list[RowFinding] = []
    if chosen:
        inventories = pack_inventories(program)
        pack = trial_pack(program, inventories, dictionary)
        findings += _in_lexicons(pack, inventories, chosen, jobs)
    else:
        inventories, pack = {}, Pack(program, load_lexicons(program), dictionary)
    if glossaries:
        inventories[GLOSSARY] = take_inventory([glossaries], program.languages, options)
        findings += _in_glossary(pack, inventories[GLOSSARY], jobs)
    if pairs:
        findings += _contradicted(pack, inventories, pairs, level, jobs)
    chosen.update(glossaries)
    return sorted((f for f in findings if f.listed.file in chosen), key=lambda f: f.kind)


def _in_lexicons(
    pack: Pack, inventories: Mapping[str, Inventory], files: set[str], jobs: int | None
) -> Iterator[RowFinding]:
    probe, levels = TermProbe(pack, jobs=jobs), lowest_levels(pack.program)
    for name, (senses, findings) in inventories.items():
        terms = [term for term, rows in senses.items() if any(x.file in files for x in rows)]
        live = probe.matching(terms, name)
        dead = [term for term in terms if term not in live]
        level = max(levels.get(name, DEFAULT_LEVEL), DEFAULT_LEVEL, key=rank)
        for term, obstacle in probe.obstacles(dead, level).items():
            yield from (RowFinding(NEVER_MATCHES, listed, obstacle) for listed in senses[term])
        yield from findings
        yield from doubts(senses) if terms else ()


def _in_glossary(pack: Pack, glossary: Inventory, jobs: int | None) -> Iterator[RowFinding]:
    """A glossary matches whatever the tags, but a lexicon made from it would not."""
    yield from glossary.findings
    yield from doubts(glossary.senses)
    if translating(pack.program) and not pack.analyser.input_format:
        for term, obstacle in sort_terms(pack, glossary, jobs)[1].items():
            yield RowFinding(GLOSSARY_ONLY, glossary.senses[term][-1], obstacle)


def _contradicted(
    pack: Pack,
    inventories: Mapping[str, Inventory],
    pairs: PairSource,
    level: str,
    jobs: int | None,
) -> Iterator[RowFinding]:
    program, lexicons = pack.program, dict(pack.lexicons)
    numbered: dict[str, list[ListedRow]] = {}
    for name, (senses, _) in inventories.items():
        # An inherited sense may have the condition of one that hides it.
        distinct = ({condition_of(x.row.columns): x for x in own[::-1]} for own in senses.values())
        usable = {"", *program.senses}
        numbered[name] = [x for own in distinct for c, x in reversed(own.items()) if c in usable]
        rows = (listed.row._replace(line=n) for n, listed in enumerate(numbered[name]))
        lexicons[name] = NO_LEXICON.with_rows(NUMBERED, rows)
    if GLOSSARY in inventories:
        program = with_glossary(program, max(map(len, inventories[GLOSSARY].senses), default=1))
    pack = Pack(program, lexicons, pack.dictionary, pack.analyser)
    for row in contradicted_rows(pack, pairs, level, jobs=jobs):
        if (number := number_in(row.origin)) is not None:
            detail = f"used in {row.lines} lines; of {row.sampled} sampled, {row.agreeing} have"
            better = f" and {row.suggestion_count} have '{row.suggestion}'" * bool(row.suggestion)
            listed = numbered[row.lexicon][number]
            yield RowFinding(CONTRADICTED, listed, f"{detail} this translation{better}")
