"""pretrans diff"""

from pathlib import Path

import click

from pretrans.commands.options import encoding_option, level_option
from pretrans.commands.rules.options import (
    chosen_pack,
    corpus_lines,
    html_option,
    json_option,
    spare_inputs,
)
from pretrans.commands.rules.output.terminal import (
    by_level,
    faint,
    paint,
    say,
    say_json,
    strong,
    table,
)
from pretrans.files.shipped import find_pack
from pretrans.pack.pack import load
from pretrans.program.model import LEVELS
from pretrans.workbench.corpus.changes import Change, Comparison, DiffSide, compare
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.wording import counted, place

ON_SCREEN, ON_PAGE = 10, 200  # different changes under each rule
CONTEXT = 10  # characters


@click.command("diff")
@click.argument("corpus", default="-")
@click.option("--from-pack", metavar="NAME_OR_DIR", help="Compare with this pack.")
@click.option(
    "--from-level",
    type=click.Choice(LEVELS, case_sensitive=False),
    metavar="|".join(LEVELS),
    help="Compare with this level.",
)
@click.option("--from-git", metavar="REVISION", help="Compare with this revision, such as HEAD.")
@level_option
@chosen_pack
@click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help=f"Changes listed for a rule; 0 for all.  [default: {ON_SCREEN}, {ON_PAGE} on a page]",
)
@encoding_option
@json_option
@html_option
def command(
    corpus: str,
    from_pack: str | None,
    from_level: str | None,
    from_git: str | None,
    level: str,
    draft: PackDraft,
    limit: int | None,
    encoding: str,
    as_json: bool,
    html: str | None,
) -> None:
    """Show what changes on a corpus, grouped by rule, most frequent first.

    The --from options describe the old side, and the others the new. With no difference named,
    a pack is compared with the one that it extends.
    """
    spare_inputs(html, corpus, *draft.glossaries)
    pack = draft.pack
    if not (from_pack or from_level or from_git or draft.without or draft.glossaries):
        from_pack = _extended(draft)
    old_name, old_level = from_pack or draft.name, from_level or level
    if from_git:
        from pretrans.workbench.packs.revisions import load_revision

        old_pack = load_revision(find_pack(old_name), from_git, draft.dictionary)
    else:
        old_pack = load(old_name, dictionary=draft.dictionary)
    extras = [f" without {rule}" for rule in draft.without]
    extras += [f" with {Path(glossary).name}" for glossary in draft.glossaries]
    at = f" at {from_git}" if from_git else ""
    old = DiffSide(f"{old_pack.name} {old_level}{at}", old_pack, old_level)
    new = DiffSide(f"{pack.name} {level}{''.join(extras)}", pack, level)
    comparison = compare(old, new, corpus_lines(corpus, encoding))

    def shown(default: int | None) -> int | None:
        return default if limit is None else limit or None

    if html:
        from pretrans.commands.rules.output.page import write_page

        name = Path(corpus).name
        write_page(html, "diff", pack, comparison=comparison, corpus=name, limit=shown(ON_PAGE))
    if as_json:
        say_json(comparison.as_json(shown(None)))
    else:
        _print(comparison, shown(ON_SCREEN))


def _extended(draft: PackDraft) -> str:
    from pretrans.workbench.packs.ownership import base_pack

    if base := base_pack(draft.entry, draft.sources):
        return str(base)
    raise click.UsageError("say what to compare with: --from-pack, --from-level or --from-git.")


def _print(comparison: Comparison, limit: int | None) -> None:
    for group in comparison.groups:
        count, changes = counted(group.count, "change"), group.commonest(limit)
        heading = (by_level(group.level, group.level), strong(group.rule), count)
        say("  ".join([*heading, faint(place(group.origin))]).rstrip())
        say(*table((_row(change, group.level) for change in changes), "    ", right=[0]))
        if rest := group.count - sum(change.count for change in changes):
            say(faint(f"    and {rest} more: see --limit"))
        say("")
    sides = f"{strong(comparison.old.label)} → {strong(comparison.new.label)}"
    say(f"{sides}: {comparison.changed} of {counted(comparison.lines, 'line')} change")


def _row(change: Change, level: str) -> list[str]:
    left, right = faint(change.left[-CONTEXT:]), faint(change.right[:CONTEXT])
    return [
        str(change.count),
        paint(change.old or "(nothing)"),
        f"→ {by_level(change.new or '(nothing)', level)}",
        faint(f"line {change.line}"),
        f"{left}{{{paint(change.source)}}}{right}",
    ]
