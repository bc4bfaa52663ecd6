"""Finding the rows of lexicons and glossaries that deserve a second look."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pretrans.files.access import FilePath
from pretrans.lexicon.evidence import Pairs
from pretrans.lexicon.inventory import (
    NEVER_MATCHES,
    Finding,
    Inventory,
    pack_inventories,
    take_inventory,
)
from pretrans.lexicon.probe import Probe, Translations, pack_with, translating
from pretrans.lexicon.similar import near_duplicates
from pretrans.lexicon.verdicts import KEPT, REPLACED, judge_corpus
from pretrans.program.glossary import GLOSSARY
from pretrans.program.model import Program

GLOSSARY_ONLY, NEAR_DUPLICATE, LENGTH, CONTRADICTED = (
    "glossary-only", "near-duplicate", "length", "contradicted",
)  # fmt: skip
FREQUENT = 10  # lines
# A translation is too long past SLACK characters plus LONGER for each of the term's, and too short
# below one for every SHORTER, unless it is in capitals.
SLACK, LONGER, SHORTER = 15, 6, 3


def audit(
    program: Program,
    files: Sequence[str] = (),
    pairs: Pairs | None = None,
    dictionary: FilePath | None = None,
) -> list[Finding]:
    """The findings in the pack's lexicons, or only in `files`: its own, or else glossaries."""
    inventories = pack_inventories(program)
    own = {f for layers in program.lexicons.values() for layer in layers for f in layer}
    given = {Path(file).resolve() for file in files}
    chosen = {file for file in own if not files or Path(file).resolve() in given}
    known = {Path(file).resolve() for file in own}
    glossaries = [file for file in files if Path(file).resolve() not in known]
    lexicons = {name: each.translations for name, each in inventories.items()}
    probe = Probe(program, lexicons, dictionary)
    findings: list[Finding] = []
    if glossaries:
        inventories[GLOSSARY] = glossary = take_inventory([glossaries], program.languages)
        findings += _glossary_reach(program, lexicons, glossary, dictionary)
        lexicons[GLOSSARY] = glossary.translations
        chosen.update(glossaries)
    for name, inventory in inventories.items():
        rows = {term: listed for term, listed in inventory.rows.items() if listed.file in chosen}
        findings += inventory.findings
        live = rows if name == GLOSSARY else probe.matching(rows, name)
        for term, listed in rows.items():
            if term not in live:
                findings.append(Finding(NEVER_MATCHES, listed, probe.obstacle(term)))
            if fault := _length_fault(term, lexicons[name][term]):
                findings.append(Finding(LENGTH, listed, fault))
        translated = {term: x.row.translation for term, x in rows.items() if not x.left_alone}
        for term, other in near_duplicates(translated):
            detail = f"{rows[other].place} has {rows[other].row.term}, '{translated[other]}'"
            findings.append(Finding(NEAR_DUPLICATE, rows[term], detail))
    if pairs:
        findings += _contradicted(program, lexicons, inventories, pairs, dictionary)
    return sorted((f for f in findings if f.listed.file in chosen), key=lambda f: f.kind)


def _glossary_reach(
    program: Program, lexicons: Translations, glossary: Inventory, dictionary: FilePath | None
) -> Iterator[Finding]:
    """A glossary matches whatever the tags, but a lexicon made from it would not."""
    new, names = glossary.translations, translating(program)
    as_lexicon = Probe(
        program, {**lexicons, **{n: {**lexicons[n], **new} for n in names}}, dictionary
    )
    homes = as_lexicon.homes(new, names)
    homeless = [term for term in new if term not in homes]
    live = Probe(program, {**lexicons, GLOSSARY: new}, dictionary).matching(homeless, GLOSSARY)
    for term in homeless:
        kind = GLOSSARY_ONLY if term in live else NEVER_MATCHES
        yield Finding(kind, glossary.rows[term], as_lexicon.obstacle(term))


def _length_fault(term: str, translation: str) -> str | None:
    lengths = f"{len(translation)} characters for a term of {len(term)}"
    if len(translation) > SLACK + LONGER * len(term):
        return f"{lengths}: is it a definition?"
    if SHORTER * len(translation) < len(term) and not translation.isupper():
        return f"{lengths}: is it cut short?"
    return None


def _contradicted(
    program: Program,
    lexicons: Translations,
    inventories: dict[str, Inventory],
    pairs: Pairs,
    dictionary: FilePath | None,
) -> Iterator[Finding]:
    pack = pack_with(program, {name: {} for name in program.lexicons}, dictionary)
    _, verdicts = judge_corpus(pack, lexicons, [*translating(program), GLOSSARY], pairs, grow=False)
    for entry, action, translation, lines, sampled, before, after in verdicts:
        if action != KEPT and lines >= FREQUENT:
            detail = f"used in {lines} lines; of {sampled} sampled, {before} have this translation"
            better = f" and {after} have '{translation}'" if action == REPLACED else ""
            yield Finding(
                CONTRADICTED, inventories[entry.lexicon].rows[entry.term], detail + better
            )
