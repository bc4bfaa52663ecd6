"""Adding to the text of rule files, and leaving all else in them as it is."""

import re
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.studio.project import Json, Project
from pretrans.studio.storage.merge import split_lines
from pretrans.workbench.navigation.outline import OutlineItem, outline
from pretrans.workbench.packs.draft import PackDraft

OVERRIDES = "overrides.rules"
OVERRIDES_HEADING = (
    "# Copies of inherited rules, changed for this pack. Each keeps its level and its pass.\n"
)
REPLACEABLE = re.compile(r"\s*(?:replace\s+)?(?=(rule|keep|mark|join|split|class|pattern|table)\s)")
HEADING = re.compile(r"(pack|extends|analyser|dictionary|glossary|(extend\s+)?lexicon)\b")


def quoted(text: str, span: tuple[int, int] | None = None) -> str:
    """Return `text` as a string of the rule language, with braces round `span`."""
    parts = [text[: span[0]], text[span[0] : span[1]], text[span[1] :]] if span else [text]
    escaped = [re.sub(r'["\\{}]', r"\\\g<0>", part) for part in parts]
    return '"{}{{{}}}{}"'.format(*escaped) if span else f'"{escaped[0]}"'


def with_lines(text: str, after: int, new: str) -> str:
    """Return `text` with the lines `new` put in after the line numbered `after`."""
    lines = split_lines(text.removesuffix("\n") + "\n") if text else []
    return "".join([*lines[:after], new, *lines[after:]])


def with_declaration(text: str, statement: str) -> str:
    """Return a pack's first file with a statement added among those that name its files."""
    lines = split_lines(text)
    last = max((n for n, line in enumerate(lines, 1) if HEADING.match(line)), default=len(lines))
    while last < len(lines) and lines[last].startswith((" ", "\t")) and lines[last].strip():
        last += 1
    return with_lines(text, last, f"{statement}\n")


def statements_of(draft: PackDraft, file: Path) -> list[OutlineItem]:
    """Return the rules and definitions of a file, without the levels and passes that hold them."""

    def leaves(items: list[OutlineItem]) -> list[OutlineItem]:
        return [leaf for item in items for leaf in (leaves(item.children) or [item])]

    others = ("level", "pass", "include")
    return [item for item in leaves(outline(draft, file)) if item.kind not in others]


def statement_at(draft: PackDraft, file: Path, line: int) -> OutlineItem | None:
    """Return the statement on a line, or the one that the comment on that line introduces."""
    lines = draft.text(file).split("\n")
    while line < len(lines) and lines[line - 1].startswith("#"):
        line += 1
    items = statements_of(draft, file)
    return next((item for item in items if item.first_line <= line <= item.last_line), None)


def override(project: Project, name: str, line: int) -> Json:
    """Copy an inherited statement into the user's pack as a `replace`, not saved yet."""
    draft, file = project.faultless().draft, project.path_of(name)
    if project.folder.name_of(file):
        raise PretransError("This file is your own, so you can edit it here.")
    item, lines = statement_at(draft, file, line), draft.text(file).split("\n")
    if item is None or not (keyword := REPLACEABLE.match(lines[item.first_line - 1])):
        raise PretransError("Put the cursor in the rule, class, pattern or table to override.")
    for own in filter(project.folder.name_of, draft.rule_files):
        for mine in statements_of(draft, own):
            if (mine.name, mine.kind) == (item.name, item.kind):
                message = f"Your pack already has its own {item.name}. Here it is."
                return {"message": message, "place": project.place(own, mine.first_line)}
    first = item.first_line - 1
    while first and lines[first - 1].startswith("#"):
        first -= 1
    head, *rest = lines[item.first_line - 1 : item.last_line]
    copy = [*lines[first : item.first_line - 1], f"replace {head[keyword.end() :]}", *rest]
    before = project.folder.text(OVERRIDES).rstrip("\n") or OVERRIDES_HEADING.rstrip("\n")
    rewriters = {OVERRIDES: lambda _: "\n".join([before, "", *copy]).replace("\r", "") + "\n"}
    if project.folder.root / OVERRIDES not in (each.resolve() for each in draft.rule_files):
        rewriters[project.entry.name] = _with_include
    project.folder.rewrite(f"Override {item.name}", rewriters, save=False)
    line = before.count("\n") + 2 + item.first_line - first
    return {
        "message": f"Copied {item.name} into {OVERRIDES}. Change it there, and save.",
        "place": project.place(project.folder.root / OVERRIDES, line),
        "undoable": True,
    }


def _with_include(text: str) -> str:
    """Straight after `extends`, no level or pass is open, so a replacement keeps its own."""
    lines = split_lines(text)
    after = next((n for n, each in enumerate(lines, 1) if re.match(r"\s*extends\b", each)), None)
    return with_lines(text, after or len(lines), f"include {quoted(OVERRIDES)}\n")


def create_file(project: Project, name: str) -> Json:
    """Make a file in the pack's folder. A rule file is included at the end of the pack."""
    name = name.strip()
    path, entry = project.folder.path_of(name), project.entry.name
    if name in project.folder.names():
        raise PretransError(f"{name} is there already.")
    suffix = path.suffix.lower()
    start = {".rules": "# Rules.\n", ".golden": "# Test sentences.\n", ".csv": "term,translation\n"}
    rewriters = {name: lambda _: start.get(suffix, "term\ttranslation\n")}
    message = f"Made {name}."
    if suffix == ".rules":
        rewriters[entry] = lambda text: f"{text.rstrip()}\n\ninclude {quoted(name)}\n"
        message = f"Made {name}, and included it in {entry}."
    elif suffix != ".golden":
        message += f" To use it, name it in {entry}: lexicon NAME {quoted(name)}"
    project.folder.rewrite(f"Make {name}", rewriters, save=True)
    return {"message": message, "place": project.place(path), "undoable": True}
