"""pretrans diff"""

from pathlib import Path

import click

from pretrans.batch.parallel import map_batches
from pretrans.commands.corpus.options import bitext_options, jobs_option
from pretrans.commands.ending import keep_to_the_end
from pretrans.commands.options import LEVEL
from pretrans.commands.rules.options import (
    check_report,
    chosen_pack,
    corpus_batches,
    html_option,
    json_option,
    level_option,
    reference_option,
)
from pretrans.commands.rules.output.changes import comparison_lines
from pretrans.commands.rules.output.terminal import say, say_json
from pretrans.files.corpus.options import CorpusOptions
from pretrans.files.shipped import find_pack
from pretrans.files.sources import Sources
from pretrans.pack.pack import load
from pretrans.program.levels import rank
from pretrans.workbench.corpus.changes import CorpusDiff, DiffSide
from pretrans.workbench.corpus.differ import Differ
from pretrans.workbench.packs.draft import PackDraft

ON_SCREEN, ON_PAGE = 10, 200  # different changes under each rule


@click.command("diff")
@click.argument("corpus", default="-")
@click.option("--from-pack", metavar="NAME_OR_DIR", help="Compare with this pack.")
@click.option("--from-level", type=LEVEL, help="Compare with this level.")
@click.option(
    "--from-git", metavar="REVISION", help="Compare with the pack at a git revision, such as HEAD."
)
@level_option
@chosen_pack
@reference_option
@click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help="Changes to list under each rule; 0 for all."
    f"  [default: {ON_SCREEN}, or {ON_PAGE} with --html]",
)
@bitext_options
@jobs_option
@json_option
@html_option
def command(
    corpus: str,
    from_pack: str | None,
    from_level: str | None,
    from_git: str | None,
    level: str | None,
    draft: PackDraft,
    reference: str | None,
    limit: int | None,
    corpus_options: CorpusOptions,
    jobs: int | None,
    as_json: bool,
    html: str | None,
) -> None:
    """Show what changes on a corpus, grouped by rule, most frequent first.

    The --from options describe the old side, and the others the new. With no difference named,
    a pack is compared with the one that it extends.
    """
    check_report(html, draft, corpus, reference)
    new = _new_side(draft, draft.level(level))
    old = _old_side(draft, new.level, from_pack, from_level, from_git)
    differ, comparison = Differ(old, new), CorpusDiff(old.label, new.label)
    keep_to_the_end(draft, differ, comparison)
    batches = corpus_batches(corpus, reference, new.pack, corpus_options)
    for changes in map_batches(differ, batches, jobs):
        comparison.add(changes)

    def shown(default: int | None) -> int | None:
        return default if limit is None else limit or None

    if html:
        from pretrans.commands.rules.output.page import write_page

        name = Path(corpus).name
        write_page(html, "diff", new.pack, comparison=comparison, corpus=name, limit=shown(ON_PAGE))
    if as_json:
        say_json(comparison.as_json(shown(None)))
    else:
        say(*comparison_lines(comparison, shown(ON_SCREEN)))


def _new_side(draft: PackDraft, level: str) -> DiffSide:
    extras = [f" without {rule}" for rule in draft.without]
    extras += [f" with {Path(glossary).name}" for glossary in draft.glossaries]
    return DiffSide(f"{draft.pack.name} {level}{''.join(extras)}", draft.pack, level)


def _old_side(
    draft: PackDraft, new_level: str, name: str | None, level: str | None, revision: str | None
) -> DiffSide:
    altered = draft.without or draft.glossaries
    if revision:
        from pretrans.workbench.packs.revisions import load_revision

        pack = load_revision(find_pack(name or draft.name), revision, draft.dictionary)
    elif name or altered:
        pack = load(name or draft.name, dictionary=draft.dictionary)
    else:
        pack = draft.pack if level else load(_extended(draft), dictionary=draft.dictionary)
    # The old pack may stop below the new one's level.
    reached = [each for each in pack.levels if rank(each) <= rank(new_level)]
    level = pack.level(level or reached[-1])
    return DiffSide(f"{pack.name} {level}{f' at {revision}' if revision else ''}", pack, level)


def _extended(draft: PackDraft) -> Path:
    from pretrans.workbench.packs.ownership import base_pack

    if base := base_pack(draft.entry, Sources()):
        return base
    raise click.UsageError("say what to compare with: --from-pack, --from-level or --from-git.")
