"""pretrans lexicon"""

import gc
import shlex
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pretrans.commands.corpus.options import bitext_options, jobs_option
from pretrans.commands.glossary_options import glossary_reading_options
from pretrans.commands.options import LEVEL, dictionary_option, pack_option
from pretrans.errors import PretransError
from pretrans.files.access import check_output, writing_text
from pretrans.files.corpus.options import CorpusOptions
from pretrans.files.glossary.options import GlossaryOptions
from pretrans.files.shipped import find_pack
from pretrans.pack.pack import load_program
from pretrans.program.levels import DEFAULT_LEVEL, rank
from pretrans.program.model import Program

if TYPE_CHECKING:
    from pretrans.lexicon.corpus.evidence import PairSource
    from pretrans.lexicon.inventory import RowFinding

SHOWN = 20  # dropped rows printed; the report has them all
FILE = click.Path(exists=True, dir_okay=False)

folder_option = click.option(
    "-o", "--output", "folder", required=True, metavar="DIR", help="The folder of the new pack."
)
force_option = click.option(
    "--force", is_flag=True, help="Replace the pack's files in a folder that is not empty."
)
judged_level_option = click.option(
    "--level",
    type=LEVEL,
    default=DEFAULT_LEVEL,
    show_default=True,
    help="Compare the corpus with the lexicons that are used at this level.",
)


@click.group("lexicon")
def command() -> None:
    """Count, import, audit and fit lexicons."""
    # What a tool leaves behind is freed when the process ends: going through it first is slow.
    gc.disable()
    click.get_current_context().call_on_close(_resume_collecting)


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()


@command.command("stats")
@pack_option
@dictionary_option
@jobs_option
def stats_command(pack: str, dictionary: str | None, jobs: int | None) -> None:
    """Count the terms that can match, by lexicon and by origin.

    The first run on a pack tries the terms on the rules, which takes some seconds.
    """
    from pretrans.lexicon.stats import sizes

    found = sizes(load_program(find_pack(pack)), dictionary, jobs)
    lines = [] if found else ["This pack has no lexicon."]
    for name, size in found.items():
        aside = f"not counted: {size.unmatched} that never match, {size.left_alone} left alone"
        aside = "not tried on the rules" if size.unmatched is None else aside
        lines.append(f"{name:<24} {sum(size.origins.values()):>7}  ({aside})")
        sources = Counter[str]()
        for origin, count in size.origins.items():  # a row on which sources agree names each
            sources.update(dict.fromkeys(origin.split("+"), count))
        lines += [f"  {source:<22} {count:>7}" for source, count in sources.most_common()]
        notes = [f"used from {size.level}"] * _is_above_default(size.level)
        notes += [f"{size.with_senses} with a sense for some context"] * bool(size.with_senses)
        notes += [f"{count} with '{column}'" for column, count in size.columns.items()]
        lines += [f"  ({'; '.join(notes)})"] * bool(notes)
    _print(lines)


@command.command("import")
@click.argument("files", nargs=-1, required=True, type=FILE)
@folder_option
@pack_option
@dictionary_option
@click.option(
    "--lexicon", metavar="NAME", help="Put every term in this lexicon, without trying the rules."
)
@click.option("--origin", metavar="TEXT", help="Credit every row to this, not to its file.")
@click.option("--encoding", metavar="NAME", help="Encoding of the glossaries, such as cp932.")
@glossary_reading_options
@force_option
@jobs_option
def import_command(
    files: tuple[str, ...],
    folder: str,
    pack: str,
    dictionary: str | None,
    lexicon: str | None,
    origin: str | None,
    encoding: str | None,
    glossary_options: GlossaryOptions,
    force: bool,
    jobs: int | None,
) -> None:
    """Make a pack from glossaries, with each term in the lexicon whose rule takes it.

    A glossary is a TSV, CSV, XLSX, TBX, JSON or PO file.
    """
    from pretrans.lexicon.importing import REPORT, import_glossaries
    from pretrans.lexicon.roles import lowest_levels

    counts, dropped = import_glossaries(
        pack,
        files,
        folder,
        lexicon=lexicon,
        options=glossary_options,
        origin=origin,
        dictionary=dictionary,
        force=force,
        jobs=jobs,
    )
    lines = [
        f"{listed.place}: dropped '{listed.row.term[:60]}': {detail}"
        for _, listed, detail in dropped[:SHOWN]
    ]
    lines += [f"... and {len(dropped) - SHOWN} more"] * (len(dropped) > SHOWN)
    levels = lowest_levels(load_program(find_pack(pack)))
    for name, count in counts.items():
        level = levels.get(name, "")
        lines.append(f"{name:<24} {count:>7}" + f"  (used from {level})" * _is_above_default(level))
    lines.append(f"{'dropped':<24} {len(dropped):>7}  {_kinds(dropped)}".rstrip())
    _print([*lines, _next_step(folder, REPORT, "each dropped row")])


@command.command("audit")
@click.argument("files", nargs=-1, type=FILE)
@pack_option
@dictionary_option
@click.option(
    "--corpus",
    nargs=2,
    type=FILE,
    metavar="SOURCE TARGET",
    help="Also list the frequent rows that these line-aligned files contradict.",
)
@click.option(
    "--bitext", type=FILE, metavar="FILE", help="As --corpus, for one file that has both sides."
)
@judged_level_option
@glossary_reading_options
@bitext_options
@jobs_option
def audit_command(
    files: tuple[str, ...],
    pack: str,
    dictionary: str | None,
    corpus: tuple[str, str] | None,
    bitext: str | None,
    level: str,
    glossary_options: GlossaryOptions,
    corpus_options: CorpusOptions,
    jobs: int | None,
) -> None:
    """List, as TSV, the doubtful rows of the glossaries FILES, or else of the pack's lexicons."""
    from pretrans.files.tables.writer import write_table
    from pretrans.lexicon.audit import audit
    from pretrans.lexicon.inventory import COLUMNS

    if corpus and bitext:
        raise click.UsageError("give --corpus or --bitext, not both.")
    sides = corpus or ([bitext] if bitext else [])
    check_output(None, *files, *sides)
    program = load_program(find_pack(pack))
    pairs = _pairs(list(sides), corpus_options, program) if sides else None
    findings = audit(
        program, files, pairs, dictionary, options=glossary_options, level=level, jobs=jobs
    )
    with writing_text(None) as out:
        write_table(out, COLUMNS, (finding.cells for finding in findings))
    click.echo(f"findings: {len(findings)} {_kinds(findings)}".rstrip(), err=True)


@command.command("fit")
@click.argument("source", type=FILE)
@click.argument("target", type=FILE, required=False)
@folder_option
@pack_option
@dictionary_option
@judged_level_option
@bitext_options
@force_option
@jobs_option
def fit_command(
    source: str,
    target: str | None,
    folder: str,
    pack: str,
    dictionary: str | None,
    level: str,
    corpus_options: CorpusOptions,
    force: bool,
    jobs: int | None,
) -> None:
    """Make a pack with the translations that a parallel training corpus supports.

    SOURCE and TARGET are line-aligned files. SOURCE alone is a file that has both sides, such as
    a TSV or a TMX.
    """
    from pretrans.lexicon.corpus.verdicts import ADDED, KEPT, REPLACED, WITHDRAWN
    from pretrans.lexicon.fit import REPORT, fit

    sides = [source, target] if target else [source]
    fitted = fit(
        pack,
        _pairs(sides, corpus_options, load_program(find_pack(pack))),
        folder,
        level=level,
        dictionary=dictionary,
        force=force,
        inputs=sides,
        check=False,  # the reader checks, and can name the file and the line
        jobs=jobs,
    )
    columns = (KEPT, REPLACED, WITHDRAWN, ADDED)
    lines = [f"{f'{fitted.pairs} pairs':<16}" + "".join(f"{action:>11}" for action in columns)]
    for name, actions in fitted.actions.items():
        lines.append(f"{name:<16}" + "".join(f"{actions[action]:>11}" for action in columns))
    _print([*lines, _next_step(folder, REPORT, "each change")])


def _pairs(files: list[str], options: CorpusOptions, program: Program) -> "PairSource":
    """Return a function that reads the pairs of one file or two. The first time, it checks them."""
    from pretrans.files.corpus.reader import read_pairs

    for file in files:
        if not Path(file).is_file():
            raise PretransError("the corpus is read more than once, so it cannot be a pipe.", file)
    checks = iter([True])

    def read() -> Iterator[tuple[str, str]]:
        target = files[1] if len(files) > 1 else None
        rows = read_pairs(files[0], target, options, program.languages, check=next(checks, False))
        pairs = ((pair.source, pair.target) for pair in rows)
        if sys.stderr.isatty():
            from tqdm import tqdm

            return iter(tqdm(pairs, unit=" pairs", delay=1, leave=False))
        return pairs

    return read


def _is_above_default(level: str) -> bool:
    return bool(level) and rank(level) > rank(DEFAULT_LEVEL)


def _kinds(findings: "list[RowFinding]") -> str:
    counts = Counter(finding.kind for finding in findings).most_common()
    return f"({', '.join(f'{count} {kind}' for kind, count in counts)})" if counts else ""


def _next_step(folder: str, report: str, content: str) -> str:
    usage = f"pretrans apply --pack {shlex.quote(folder)}"
    return f"{Path(folder) / report}.tsv explains {content}. To use the pack: {usage}"


def _print(lines: Iterable[str]) -> None:
    with writing_text(None) as out:
        out.write("\n".join(lines) + "\n")
