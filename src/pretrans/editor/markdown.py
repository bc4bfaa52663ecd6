"""A hover as Markdown. All that comes from a rule file stays text."""

import re

from pretrans.workbench.navigation.hover import Hover

PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def hover_markdown(hover: Hover) -> str:
    parts = [f"**{_escaped(hover.title)}**", _escaped(hover.text)]
    if hover.code:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", hover.code))])
        parts.append(f"{fence}pretrans\n{hover.code}\n{fence}")
    if hover.table:
        header, *rows = (" | ".join(map(_escaped, row)) for row in hover.table)
        rule = " | ".join(["---"] * len(hover.table[0]))
        parts.append("\n".join(f"| {row} |" for row in (header, rule, *rows)))
    return "\n\n".join(filter(None, parts))


def _escaped(text: str) -> str:
    return PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))
