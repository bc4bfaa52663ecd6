"""pretrans explain"""

import click

from pretrans.commands.options import level_option
from pretrans.commands.rules.options import (
    chosen_pack,
    html_option,
    json_option,
    sentences,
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
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.sentence.diagnosis import Diagnosis, diagnose, find_rule
from pretrans.workbench.sentence.pieces import Piece
from pretrans.workbench.sentence.trace import Trace, outcome_of, trace
from pretrans.workbench.wording import place


@click.command("explain")
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@click.option("--rule", metavar="NAME", help="Say why this rule fired, or why it did not.")
@click.option("--at", metavar="WORDS", help="With --rule: where you expected it to start.")
@click.option("--all", "everything", is_flag=True, help="Also list marks, joins and splits.")
@level_option
@chosen_pack
@json_option
@html_option
def command(
    texts: tuple[str, ...],
    rule: str | None,
    at: str | None,
    everything: bool,
    level: str,
    draft: PackDraft,
    as_json: bool,
    html: str | None,
) -> None:
    """Show a sentence at each level, and the rule behind each change."""
    if at is not None and rule is None:
        raise click.UsageError("--at goes with --rule NAME.")
    if rule in draft.without:
        raise click.UsageError(f"--without leaves out {rule}, so it cannot fire.")
    spare_inputs(html, *draft.glossaries)
    lines, pack = sentences(texts), draft.pack
    asked = None if rule is None else find_rule(pack, rule)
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
            by_level(event.rule.level, event.rule.level),
            paint(traced.source[event.start : event.end]),
            paint(outcome_of(event)),
            strong(event.rule.name),
            faint("  ".join(map(place, filter(None, (event.rule.origin, event.outcome.row))))),
        ]
        for event in traced.shown(everything)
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
