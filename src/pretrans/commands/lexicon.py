"""pretrans lexicon"""

import shlex
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pretrans.commands.options import dictionary_option, encoding_option, pack_option
from pretrans.errors import PretransError
from pretrans.files.access import writing_text
from pretrans.files.lines import read_parallel
from pretrans.files.shipped import find_pack
from pretrans.pack.pack import load_program

if TYPE_CHECKING:
    from pretrans.lexicon.evidence import Pairs
    from pretrans.lexicon.inventory import Finding

SHOWN = 20  # dropped rows printed; the report has them all
FILE = click.Path(exists=True, dir_okay=False)

folder_option = click.option(
    "-o", "--output", "folder", required=True, metavar="DIR", help="The pack to write."
)
force_option = click.option(
    "--force", is_flag=True, help="Replace the pack's files in a folder that is not empty."
)


@click.group("lexicon")
def command() -> None:
    """Count, import, audit and fit lexicons."""


@command.command("stats")
@pack_option
@dictionary_option
def stats_command(pack: str, dictionary: str | None) -> None:
    """Count the distinct rows that can match, by lexicon and by origin."""
    from pretrans.lexicon.stats import sizes

    found = sizes(load_program(find_pack(pack)), dictionary)
    lines = [] if found else ["This pack has no lexicon."]
    for name, (origins, left_alone, unmatched) in found.items():
        aside = f"not counted: {unmatched} that never match, {left_alone} left alone"
        lines.append(f"{name:<24} {origins.total():>7}  ({aside})")
        sources = Counter[str]()
        for origin, count in origins.items():  # a row on which several sources agree names each
            sources.update(dict.fromkeys(origin.split("+"), count))
        lines += [f"  {source:<22} {count:>7}" for source, count in sources.most_common()]
    with writing_text(None) as out:
        out.write("\n".join(lines) + "\n")


@command.command("import")
@click.argument("files", nargs=-1, required=True, type=FILE)
@folder_option
@pack_option
@dictionary_option
@click.option("--origin", metavar="TEXT", help="Credit every row to this, not to its file.")
@force_option
def import_command(
    files: tuple[str, ...],
    folder: str,
    pack: str,
    dictionary: str | None,
    origin: str | None,
    force: bool,
) -> None:
    """Make a pack from glossaries (TSV, CSV, XLSX, TBX), sorting their terms by class."""
    from pretrans.lexicon.importing import REPORT, import_glossaries

    counts, dropped = import_glossaries(
        pack, files, folder, origin=origin, dictionary=dictionary, force=force
    )
    lines = [
        f"{listed.place}: dropped '{listed.row.term[:60]}': {detail}"
        for _, listed, detail in dropped[:SHOWN]
    ]
    lines += [f"... and {len(dropped) - SHOWN} more"] * (len(dropped) > SHOWN)
    lines += [f"{name:<24} {count:>7}" for name, count in counts.items()]
    lines.append(f"{'dropped':<24} {len(dropped):>7}  {_kinds(dropped)}".rstrip())
    with writing_text(None) as out:
        out.write("\n".join([*lines, _next_step(folder, REPORT, "each dropped row")]) + "\n")


@command.command("audit")
@click.argument("files", nargs=-1, type=FILE)
@pack_option
@dictionary_option
@click.option(
    "--corpus",
    nargs=2,
    type=FILE,
    metavar="SOURCE TARGET",
    help="Also list the frequent entries that this parallel corpus contradicts.",
)
@encoding_option
def audit_command(
    files: tuple[str, ...],
    pack: str,
    dictionary: str | None,
    corpus: tuple[str, str] | None,
    encoding: str,
) -> None:
    """List, as TSV, the doubtful rows of FILES or else of the pack's lexicons."""
    from pretrans.files.tables.delimited import write_table
    from pretrans.lexicon.audit import audit
    from pretrans.lexicon.inventory import COLUMNS

    pairs = _pairs(*corpus, encoding) if corpus else None
    findings = audit(load_program(find_pack(pack)), files, pairs, dictionary)
    with writing_text(None) as out:
        write_table(out, COLUMNS, (finding.cells for finding in findings))
    click.echo(f"findings: {len(findings)} {_kinds(findings)}".rstrip(), err=True)


@command.command("fit")
@click.argument("source", type=FILE)
@click.argument("target", type=FILE)
@folder_option
@pack_option
@dictionary_option
@encoding_option
@force_option
def fit_command(
    source: str,
    target: str,
    folder: str,
    pack: str,
    dictionary: str | None,
    encoding: str,
    force: bool,
) -> None:
    """Make a pack with the translations that a parallel training corpus supports."""
    from pretrans.lexicon.fit import REPORT, fit
    from pretrans.lexicon.verdicts import ADDED, KEPT, REPLACED, WITHDRAWN

    pairs = _pairs(source, target, encoding)
    fitted = fit(pack, pairs, folder, dictionary=dictionary, force=force, inputs=(source, target))
    columns = (KEPT, REPLACED, WITHDRAWN, ADDED)
    lines = [f"{f'{fitted.pairs} pairs':<16}" + "".join(f"{action:>11}" for action in columns)]
    for name, actions in fitted.actions.items():
        lines.append(f"{name:<16}" + "".join(f"{actions[action]:>11}" for action in columns))
    with writing_text(None) as out:
        out.write("\n".join([*lines, _next_step(folder, REPORT, "each change")]) + "\n")


def _pairs(source: str, target: str, encoding: str) -> "Pairs":
    from tqdm import tqdm

    for file in (source, target):
        if not Path(file).is_file():
            raise PretransError("the corpus is read more than once, so it cannot be a pipe.", file)

    def read() -> Iterator[tuple[str, str]]:
        pairs, watched = read_parallel(source, target, encoding), sys.stderr.isatty()
        yield from tqdm(pairs, unit=" pairs", delay=1, leave=False) if watched else pairs

    return read


def _kinds(findings: "list[Finding]") -> str:
    counts = Counter(finding.kind for finding in findings).most_common()
    return f"({', '.join(f'{count} {kind}' for kind, count in counts)})" if counts else ""


def _next_step(folder: str, report: str, content: str) -> str:
    usage = f"pretrans apply --pack {shlex.quote(folder)}"
    return f"{Path(folder) / report}.tsv explains {content}. To use the pack: {usage}"
