"""pretrans test"""

import time
from pathlib import Path

import click

from pretrans.commands.options import LEVEL
from pretrans.commands.rules.options import check_report, chosen_pack, json_option
from pretrans.commands.rules.output.cases import case_lines, counts, summary, write_junit
from pretrans.commands.rules.output.terminal import faint, paint, say, say_json
from pretrans.errors import PretransError
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.testing import golden
from pretrans.workbench.testing.suite import FAILING, Case, run_tests
from pretrans.workbench.wording import counted, place


@click.command("test")
@click.argument("files", metavar="[GOLDEN]...", nargs=-1, type=click.Path(True, path_type=Path))
@click.option("--level", type=LEVEL, help="Test only up to this level.  [default: all levels]")
@chosen_pack
@click.option("--accept", is_flag=True, help="Write the present outputs into the golden files.")
@click.option("--review", is_flag=True, help="Like --accept, but ask about each sentence.")
@click.option("--watch", is_flag=True, help="Run again whenever a file is saved, until Ctrl-C.")
@click.option("--all", "everything", is_flag=True, help="Also list todo and overridden examples.")
@click.option("--junit", metavar="FILE", help="Also write the results to this file, as JUnit XML.")
@json_option
def command(
    files: tuple[Path, ...],
    level: str | None,
    draft: PackDraft,
    accept: bool,
    review: bool,
    watch: bool,
    everything: bool,
    junit: str | None,
    as_json: bool,
) -> None:
    """Run the examples in a pack's rules, and its golden files.

    A golden file lists sentences with their expected outputs. Those in the pack's folder are run,
    unless you name other files or folders.
    """
    if (accept or review) and (watch or draft.without):
        raise click.UsageError("outputs cannot be accepted with --watch or --without.")
    if review and as_json:
        raise click.UsageError("--review asks questions, so it cannot print JSON.")
    check_report(junit, draft)
    goldens = list(files) or [draft.entry.parent]

    def run(draft: PackDraft) -> bool:
        pack, cases = draft.pack, run_tests(draft, level, goldens)
        shown = [case for case in cases if case.status in FAILING or (everything and case.notes)]
        if not as_json:
            say(*(line for c in shown if not (review and c.golden) for line in case_lines(c)))
        if accept or review:
            waiting = [case for case in shown if case.golden]
            cases = _accepted(cases, _reviewed(waiting) if review else waiting, quiet=as_json)
        if junit:
            write_junit(junit, pack.name, cases)
        if as_json:
            listed = [case.as_json() for case in cases]
            say_json({"pack": pack.name, "counts": counts(cases), "cases": listed})
        else:
            say(summary(pack.name, cases))
            overridden = dict.fromkeys(c.group for c in cases if c.status == "overridden")
            if overridden and not everything:
                say(faint(f"This pack overrides examples of {', '.join(overridden)}: see --all."))
            if any(case.golden for case in cases) and not review:
                say(faint("Where the output is right, take it with --accept or --review."))
        return not any(case.status in FAILING for case in cases)

    if not watch:
        raise SystemExit(0 if run(draft) else 1)
    from pretrans.workbench.packs.watch import saves

    try:
        for saved in saves(draft, goldens):
            try:
                run(saved)
            except (PretransError, OSError) as error:
                click.echo(str(error), err=True)
            click.echo(f"-- {time.strftime('%H:%M:%S')} waiting for a change --", err=True)
    except KeyboardInterrupt:
        return


def _reviewed(cases: list[Case]) -> list[Case]:
    """Ask about each case, and return those accepted, even if the review is broken off."""
    chosen: list[Case] = []
    answers = click.Choice(["y", "n", "a", "q"], case_sensitive=False)
    for index, case in enumerate(cases):
        say(*case_lines(case))
        question = f"[{index + 1}/{len(cases)}] Accept? yes, no, all the rest, quit"
        try:
            answer = click.prompt(question, default="n", type=answers)
        except click.Abort:
            answer = "q"
        say("")
        chosen += {"y": [case], "a": cases[index:]}.get(answer, [])
        if answer in "aq":
            break
    return chosen


def _accepted(cases: list[Case], chosen: list[Case], quiet: bool) -> list[Case]:
    """Write the chosen outputs, and return the cases as they then stand."""
    by_file: dict[Path, dict[str, dict[str, str]]] = {}
    for case in chosen:
        if case.golden and case.outputs:
            by_file.setdefault(case.golden, {}).setdefault(case.text, {}).update(case.outputs)
    for path, outputs in by_file.items():
        golden.accept(path, outputs)
        if not quiet:
            say(paint(f"Accepted {counted(len(outputs), 'sentence')} in {place(path)}"))
    origins = {case.origin for case in chosen}
    return [Case(*case[:3], "passed") if case.origin in origins else case for case in cases]
