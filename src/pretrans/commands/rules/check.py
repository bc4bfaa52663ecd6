"""pretrans check"""

import click

from pretrans.commands.rules.options import chosen_pack, json_option
from pretrans.commands.rules.output.terminal import paint, say, say_json, strong
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.wording import counted, place

COLOURS = {"error": "red", "warning": "yellow"}


@click.command("check")
@chosen_pack
@click.option(
    "--strict", is_flag=True, help="Exit with status 1 on a warning too, not only on an error."
)
@json_option
def command(draft: PackDraft, strict: bool, as_json: bool) -> None:
    """List every error in a pack, and warn of likely mistakes."""
    from pretrans.workbench.checks import check

    problems = check(draft)
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        found = [
            {"file": at.file, "line": at.line, "column": at.column}
            | {"severity": severity, "message": message}
            for at, message, severity in problems
        ]
        say_json({"pack": draft.name, "problems": found})
    else:
        for problem in problems:
            at, severity = problem.place, strong(problem.severity, COLOURS[problem.severity])
            say(f"{strong(place(f'{at}:{at.column}'))}: {severity}: {paint(problem.message)}")
            say(*map(paint, str(problem).split("\n")[-2:] if at.source else ()))
        tally = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}"
        say(f"{strong(draft.name)}: {tally}")
    if errors or (strict and problems):
        raise SystemExit(1)
