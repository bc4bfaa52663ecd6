"""Correcting a translation, keeping a word, or adding a sense: a row in the user's own lexicon."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.errors import PretransError
from pretrans.files.glossary.rows import Row, tidy
from pretrans.lexicon.columns import ColumnGuide
from pretrans.lexicon.entries import columns_of
from pretrans.lexicon.roles import REWRITES, general_lexicons
from pretrans.pack.pack import Pack
from pretrans.program.glossary import GLOSSARY
from pretrans.program.levels import rank
from pretrans.studio.edits.statements import quoted, with_declaration
from pretrans.studio.edits.table import UnknownLayout, with_row
from pretrans.studio.project import Json, Project
from pretrans.studio.storage.folder import Rewriter
from pretrans.studio.version import PackVersion
from pretrans.terms.lexicon import SENSE_COLUMNS, Lexicon, Sense, condition_of
from pretrans.workbench.sentence.tags import events_in

TRIAL = "(trial)"  # stands for the file of a row that is only being tried


class WantedRow(NamedTuple):
    """What the user typed. `context` makes it a new sense, and `origin` is the row corrected."""

    term: str
    translation: str
    context: str
    origin: str


class WordInSentence(NamedTuple):
    """The place that made the user write a row, where the row should therefore take effect."""

    sentence: str
    start: int
    end: int
    level: str


class _Attempt(NamedTuple):
    name: str  # of the file that gets the row
    rewriters: dict[str, Rewriter]
    result: PackVersion


def write_row(project: Project, row: WantedRow, lexicon: str, where: WordInSentence) -> Json:
    """Write a row to disk, with the statement that names its file if that is new.

    If no `lexicon` is given, it is one whose rules take the term in the sentence, and failing
    that the glossary.
    """
    pack = project.faultless().pack
    row = WantedRow(tidy(row.term), tidy(row.translation), tidy(row.context), row.origin)
    if not row.term or not row.translation:
        raise PretransError("A row needs a term and a translation.")
    if lexicon not in ("", GLOSSARY, *pack.lexicons):
        raise PretransError(f"The pack has no lexicon '{lexicon}'.")
    chosen = lexicon or _fitting_lexicon(pack, row, where)
    rows = _rows_to_write(pack.lexicons.get(chosen), row)
    attempt = _attempt(project, chosen, rows)
    what = f"Keep {row.term}" if row.term == row.translation else f"{row.term} → {row.translation}"
    level = _level_of_use(attempt.result.pack, project.folder.path_of(attempt.name), where)
    project.folder.rewrite(what, attempt.rewriters, save=True)
    filled = [f"{n} {c}" for n, c in rows[-1].columns.items() if c and n not in SENSE_COLUMNS]
    details = f" ({', '.join(filled)})" if filled else ""
    message = f"{what}{details}: written in {attempt.name}."
    if level is None and row.context:
        message += " Its context does not hold in this sentence."
    elif level is None:
        message += " No rule takes the row in this sentence; ask why under Word."
    elif rank(level) > rank(where.level):
        message += f" It applies from level {level}."
    elif not lexicon and chosen == GLOSSARY:
        message += " No lexicon's rule takes it here, and a glossary's term matches everywhere."
    return {"message": message, "undoable": True, "doubtful": not level and not row.context}


def _fitting_lexicon(pack: Pack, row: WantedRow, where: WordInSentence) -> str:
    """Return the lexicon in which the row takes effect at the lowest level, or the glossary."""
    levels = {}
    for name in general_lexicons(pack.program):
        rows = [Row(row.term, row.translation, "", 1)]
        lexicons = pack.lexicons | {name: pack.lexicons[name].with_rows(TRIAL, rows)}
        trial = Pack(pack.program, lexicons, analyser=pack.analyser)
        if level := _level_of_use(trial, Path(TRIAL), where):
            if rank(level) <= rank(where.level):
                return name
            levels[name] = rank(level)
    return min(levels, key=levels.__getitem__, default=GLOSSARY)


def _rows_to_write(lexicon: Lexicon | None, wish: WantedRow) -> list[Row]:
    """Return the user's row, with what the lexicon knows of its other cells, such as a gender.

    A plain row hides the inherited senses of its term, so those are written again before it.
    """
    term, translation, context, origin = wish
    given = {"if": context} if context else {}
    if lexicon is None:
        return [Row(term, translation, "", 0, "", given)]
    senses = lexicon.senses(fold(term))
    meant = next((sense for sense in senses if sense.origin == origin and not context), None)
    if meant and meant.condition:
        given = {name: cell for name, cell in columns_of(meant).items() if name in SENSE_COLUMNS}
    if term == translation:
        return [Row(term, translation, "", 0, "", given)]
    condition = condition_of(given)
    in_force: dict[str, Sense] = {}
    for sense in senses:
        in_force.setdefault(sense.condition, sense)
    old = in_force.pop(condition, None)
    others = () if condition else in_force.values()
    return [
        *(Row(term, sense.translation, "", 0, "", columns_of(sense)) for sense in others),
        Row(term, translation, "", 0, "", ColumnGuide(lexicon).cells(translation, old) | given),
    ]


def _attempt(project: Project, lexicon: str, rows: list[Row]) -> _Attempt:
    """Try the rows in the user's file for a lexicon or, if that will not do, in a new file."""
    folder, languages = project.folder, project.latest.pack.program.languages
    for name, statement in _files_for(project, lexicon, rows[0].term):
        path = folder.path_of(name)

        def add_rows(text: str, path: Path = path) -> str:
            for row in rows:
                text = with_row(text, path, languages, row)
            return text

        def declare(text: str, statement: str = statement) -> str:
            return with_declaration(text, statement)

        rewriters: dict[str, Rewriter] = {name: add_rows}
        rewriters |= {project.entry.name: declare} if statement else {}
        try:
            texts = {folder.path_of(n): each(folder.text(n)) for n, each in rewriters.items()}
        except UnknownLayout:
            if statement:
                raise
            continue
        result = PackVersion(project.entry, {**project.latest.draft.unsaved, **texts})
        if not result.works:
            raise PretransError(f"The row was not written: {result.errors[0].message}")
        return _Attempt(name, rewriters, result)
    raise AssertionError("the last file is always a new one")


def _files_for(project: Project, lexicon: str, term: str) -> Iterator[tuple[str, str]]:
    """Yield the files that could take a row, each with the statement that it still needs."""
    pack = project.latest.pack
    # Only the last layer wins over all others, and within it a term has one row.
    layers = pack.program.glossaries if lexicon == GLOSSARY else pack.program.lexicons[lexicon]
    layer = layers[-1] if layers else []
    senses = pack.lexicons[lexicon].senses(fold(term)) if lexicon in pack.lexicons else []
    holders = [file for sense in senses if (file := sense.origin.rpartition(":")[0]) in layer]
    for file in holders[:1] or layer[::-1]:
        if name := project.folder.name_of(Path(file)):
            yield name, ""
    stem = "glossary" if lexicon == GLOSSARY else lexicon
    names = (f"{stem}.tsv" if n == 1 else f"{stem}-{n}.tsv" for n in count(1))
    taken = project.folder.names()
    name = next(n for n in names if n not in taken and not (project.folder.root / n).exists())
    keyword = "glossary" if lexicon == GLOSSARY else f"extend lexicon {lexicon}"
    yield name, f"{keyword} {quoted(name)}"


def _level_of_use(pack: Pack, file: Path, where: WordInSentence) -> str | None:
    """Return the level of the rule that takes the word with a row of `file`, if one does."""
    for level in dict.fromkeys([pack.levels[-1], where.level]):
        for start, end, rule, outcome in events_in(pack, where.sentence, level):
            used = outcome.row and Path(outcome.row.rpartition(":")[0]).resolve() == file.resolve()
            if used and rule.verb == REWRITES and start < where.end and where.start < end:
                return rule.level
    return None
