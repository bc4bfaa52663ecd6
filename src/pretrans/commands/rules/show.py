"""pretrans show"""

from collections.abc import Iterator
from typing import Any

import click

from pretrans.commands.rules.options import chosen_pack, json_option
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
from pretrans.workbench.wording import counted, place


@click.command("show")
@click.argument("name", required=False)
@chosen_pack
@json_option
def command(name: str | None, draft: PackDraft, as_json: bool) -> None:
    """List a pack's levels, passes, rules and names, with where each is defined.

    With NAME, print the definition of that rule, class, pattern, table, lexicon or pass, and the
    places that use it. NAME may also be a level.
    """
    from pretrans.workbench.navigation.overview import look_up, overview

    whole = overview(draft)
    level = next((each for each in whole["levels"] if each["level"] == str(name).upper()), None)
    if name is None or level:
        if as_json:
            say_json(level or whole)
        else:
            say(*(_level_lines(level) if level else _pack_lines(whole)))
        return
    definitions, uses = look_up(draft, name)
    if as_json:
        say_json({"name": name, "definitions": [d._asdict() for d in definitions], "uses": uses})
        return
    for _, kind, origin, text in definitions:
        say(f"{strong(f'{kind} {name}')}  {faint(place(origin))}")
        say(*(paint(f"    {line}".expandtabs(4).rstrip()) for line in text.split("\n")), "")
    say(*_placement_lines(whole, name))
    if uses:
        say(
            f"Used at {counted(len(uses), 'place')}:", *(faint(f"    {place(use)}") for use in uses)
        )


def _pack_lines(whole: dict[str, Any]) -> Iterator[str]:
    entry = faint(place(whole["files"][0]))
    yield f"{strong(whole['pack'])}  analyser {paint(whole['analyser'])}  {entry}"
    for level in whole["levels"]:
        if level["passes"] or level["spelling"]:
            yield from ("", *_level_lines(level))
    yield ""
    yield from table(
        [
            faint(each["kind"]),
            paint(each["name"]),
            faint(", ".join(map(place, each["origins"]))) + paint(f"  {each['size']}"),
        ]
        for each in whole["names"]
    )


def _level_lines(level: dict[str, Any]) -> Iterator[str]:
    name, origin = level["level"], faint(place(level["origin"]))
    title = [strong(level["title"])] * bool(level["title"])
    yield "  ".join([by_level(f"level {name}", name), *title, origin]).rstrip()
    rows = [row for pass_ in level["passes"] for row in _pass_rows(pass_)]
    for row in level["spelling"]:
        rows.append([paint(f"spelling {row['old']} → {row['new']}"), faint(place(row["origin"]))])
    yield from table(rows, "  ")


def _pass_rows(pass_: dict[str, Any]) -> Iterator[list[str]]:
    heading = f"pass {pass_['name']}{' repeat' * pass_['repeats']}"
    yield [strong(heading), faint(place(pass_["origin"]))]
    for rule in pass_["rules"]:
        extras = "".join(f" {key} {rule[key]}" for key in ("as", "from", "until") if rule[key])
        heading = f"  {faint(rule['verb'])} {paint(rule['name'])}{faint(extras)}"
        yield [heading, faint(place(rule["origin"]))]


def _placement_lines(whole: dict[str, Any], name: str) -> Iterator[str]:
    """Say where a rule or a pass of this name runs."""
    for level in whole["levels"]:
        for pass_ in level["passes"]:
            if pass_["name"] == name:
                yield f"The pass runs in level {level['level']}, with these rules:"
                yield from table(list(_pass_rows(pass_))[1:], "  ")
            if any(rule["name"] == name for rule in pass_["rules"]):
                yield paint(
                    f"The rule runs in the pass {pass_['name']}, of level {level['level']}."
                )
