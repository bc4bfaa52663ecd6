"""pretrans explain"""

import click

from pretrans.commands.rules.options import (
    check_report,
    chosen_pack,
    html_option,
    json_option,
    level_option,
    sentences,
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
from pretrans.program.levels import rank
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.sentence.diagnosis import Diagnosis, diagnose, find_rule
from pretrans.workbench.sentence.pieces import Piece
from pretrans.workbench.sentence.trace import Trace, trace
from pretrans.workbench.wording import place


@click.command("explain")
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@click.option("--rule", metavar="NAME", help="Say why this rule fired, or why it did not.")
@click.option(
    "--at", metavar="WORDS", help="With --rule: the words at which you expected it to start."
)
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="Also list marks, joins, splits, and matches that gave way.",
)
@level_option
@chosen_pack
@json_option
@html_option
def command(
    texts: tuple[str, ...],
    rule: str | None,
    at: str | None,
    everything: bool,
    level: str | None,
    draft: PackDraft,
    as_json: bool,
    html: str | None,
) -> None:
    """Show a sentence at each level, and the rule behind each change."""
    if at is not None and rule is None:
        raise click.UsageError("--at goes with --rule NAME.")
    if rule in draft.without:
        raise click.UsageError(f"--without leaves out {rule}, so it cannot fire.")
    check_report(html, draft)
    pack = draft.pack
    lines, asked = sentences(texts, pack), None if rule is None else find_rule(pack, rule)
    if asked and not level and rank(asked.level) > rank(draft.level()):
        level = asked.level
    level = draft.level(level)
    page = []
    for count, text in enumerate(lines):
        traced = trace(pack, text, level)
        why = asked and diagnose(pack, text, asked, level, at)
        if as_json:
            findings = {"findings": [f._asdict() for f in why.findings]} if why else {}
            say_json(traced.as_json() | findings)
        else:
            say(*[""] * bool(count), *_trace_lines(traced, everything))
            say(*_diagnosis_lines(text, why) if why else ())
        if html:
            page.append((traced, why))
    if html:
        from pretrans.commands.rules.output.page import write_page

        write_page(html, "explain", pack, sentences=page, everything=everything)


def _painted(pieces: list[Piece], between: str) -> str:
    shown = (by_level(p.text, p.edit.level) if p.edit else paint(p.text) for p in pieces if p.text)
    return between.join(shown)


def _trace_lines(traced: Trace, everything: bool) -> list[str]:
    lines = table(
        [
            [faint("source"), _painted(traced.marked_source, "")],
            *([by_level(level, level), _painted(p, " ")] for level, p in traced.levels.items()),
        ]
    )
    rows = [
        [
            by_level(row.level, row.level),
            faint("  " * (row.depth - 1) + "└ ") * bool(row.depth)
            + paint(traced.source[row.start : row.end]),
            paint(row.outcome),
            strong(row.rule),
            faint("  ".join(map(place, filter(None, (row.origin, row.row))))),
        ]
        for row in traced.rows(everything)
    ]
    return [*lines, "", *(table(rows) or ["No rule rewrote or kept anything."])]


def _diagnosis_lines(text: str, why: Diagnosis) -> list[str]:
    rule, rows = why.rule, []
    for start, end, verdict, message, details in why.findings:
        colour = "green" if verdict == "fired" else "red"
        rows.append([strong(verdict, colour), paint(text[start:end]), paint(message)])
        rows += [["", "", faint(f"  {detail}")] for detail in details]
    return [
        "",
        f"{strong(rule.name)}  {faint(place(rule.origin))}",
        paint(f"Its pass, {why.pass_name} in {rule.level}, reads: {' '.join(why.tokens)}"),
        *table(rows),
    ]
