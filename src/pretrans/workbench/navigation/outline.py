"""The table of contents of a rule file or a golden file."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pretrans.compiler import syntax
from pretrans.errors import PretransError
from pretrans.workbench.navigation.locations import Location, locate, split_lines, whole_line
from pretrans.workbench.navigation.mentions import DEFINED_BY, parsed_file
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.testing import golden

DEPTHS = {"level": 0, "pass": 1}  # a heading holds the statements up to the next as high


@dataclass
class OutlineItem:
    """A statement. `location` is that of its name, and a heading's lines include its children's."""

    name: str
    kind: str  # level, pass, rule, class, pattern, table, lexicon, spelling, include or sentence
    detail: str
    location: Location
    first_line: int
    last_line: int
    children: list["OutlineItem"] = field(default_factory=list)


def outline(draft: PackDraft, file: str | Path) -> list[OutlineItem]:
    """Return the statements of a file, nested under their levels and passes."""
    if Path(file).suffix.lower() == golden.SUFFIX:
        return _sentences(draft, Path(file))
    top: list[OutlineItem] = []
    headings: list[OutlineItem] = []
    parsed = parsed_file(draft, file)
    for statement in parsed.statements:
        if (described := _described(statement)) is None:
            continue
        name, kind, detail = described
        location = locate(name.place, parsed.lines[name.place.line - 1])
        item = OutlineItem(name.text or '""', kind, detail, location, *parsed.extent(statement))
        if kind in DEPTHS:
            headings = [each for each in headings if DEPTHS[each.kind] < DEPTHS[kind]]
        (headings[-1].children if headings else top).append(item)
        for heading in headings:
            heading.last_line = item.last_line
        if kind in DEPTHS:
            headings.append(item)
    return top


def _described(statement: syntax.Statement) -> tuple[syntax.Name, str, str] | None:
    """Return the name, kind and detail of a statement that belongs in an outline."""
    match statement:
        case syntax.Directive("level" | "include", name, title):
            return name, statement.keyword, title.text if title else ""
        case syntax.Directive():
            return None
        case syntax.Spelling(start=start):
            assert start
            return syntax.Name("spelling", start.spanning(len("spelling"))), "spelling", ""
    kind = DEFINED_BY[type(statement)][1]
    keyword = statement.verb if isinstance(statement, syntax.RuleStatement) else kind
    change = f"{statement.change.text} " if statement.change else ""
    return statement.name, kind, change + keyword


def _sentences(draft: PackDraft, file: Path) -> list[OutlineItem]:
    items = []
    with suppress(PretransError, OSError):
        text = draft.text(file)
        for sentence, line, expected in golden.read_golden(file, text):
            location = whole_line(str(file), line, split_lines(text)[line - 1])
            last = max([line, *(each.line for each in expected.values())])
            items.append(OutlineItem(sentence or '""', "sentence", "", location, line, last))
    return items
