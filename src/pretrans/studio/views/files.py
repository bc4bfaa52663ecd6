"""The pack's files for the editor: their text, their problems, and the names in them."""

from pathlib import Path

from pretrans.compiler.problems import Problem
from pretrans.program.glossary import GLOSSARY
from pretrans.program.levels import DEFAULT_LEVEL
from pretrans.program.model import Program
from pretrans.studio.edits.statements import statements_of
from pretrans.studio.project import INHERITED, Json, Project
from pretrans.studio.storage.text import for_editor, read_exactly
from pretrans.workbench.checks import check
from pretrans.workbench.navigation.completion import complete
from pretrans.workbench.navigation.hover import hover
from pretrans.workbench.navigation.locations import location_of
from pretrans.workbench.navigation.names import NameIndex
from pretrans.workbench.sentence.trace import levels_of

MAX_PROBLEMS = 100


def pack_view(project: Project) -> Json:
    """Describe the pack as it stands, with its errors."""
    unsaved, entry = project.folder.unsaved(), project.entry.name
    names = sorted(
        {entry, *project.folder.names()}, key=lambda n: (n != entry, not n.endswith(".rules"), n)
    )
    view = {
        "name": project.folder.root.name,
        "folder": str(project.folder.root),
        "entry": entry,
        "revision": project.revision,
        "files": [{"name": name, "unsaved": name in unsaved} for name in names],
        "undo": project.folder.records.undo_label,
        "problems": _problems(project, project.latest.errors),
    }
    if (version := project.working) is None:
        levels = [{"name": DEFAULT_LEVEL}]
        nothing: Json = {"rules": [], "lexicons": [], "languages": {}, "sample": ""}
        return view | nothing | {"levels": levels, "level": DEFAULT_LEVEL}
    program, level = version.pack.program, version.draft.level()
    shown = dict.fromkeys([*levels_of(version.pack), level])
    return view | {
        "name": program.name,
        "base": version.base_entry is not None,
        "languages": program.languages._asdict(),
        "levels": [{"name": name, "title": program.titles.get(name)} for name in shown],
        "level": level,
        "rules": list(version.rules),
        "lexicons": [*version.translating, GLOSSARY],
        "sample": _first_sentence(project, program),
    }


def _first_sentence(project: Project, program: Program) -> str:
    """The page opens with the pack's first example, or else with the first that it inherits."""
    first_in_file: dict[str, str] = {}
    for rule in program.rules:
        for example in rule.examples:
            if not example.never:
                first_in_file.setdefault(example.origin.rpartition(":")[0], example.text)
    own = [text for file, text in first_in_file.items() if project.folder.name_of(Path(file))]
    return next(iter(own or first_in_file.values()), "")


def warnings_view(project: Project) -> Json:
    """Describe the pack's warnings, which take longer to find than its errors."""
    revision, version = project.revision, project.latest
    return {"revision": revision, "problems": _problems(project, check(version.draft))}


def _problems(project: Project, problems: list[Problem]) -> list[Json]:
    return [
        project.place(*(at := location_of(problem.place, project.latest.draft))[:3])
        | {
            "end_column": at.end_column,
            "severity": problem.severity,
            "message": project.shortened(problem.message),
        }
        for problem in problems[:MAX_PROBLEMS]
    ]


def file_view(project: Project, name: str) -> Json:
    """Return a file's text, and any lines of it that clash with a change made outside."""
    path = project.path_of(name)
    view = {"name": name, "label": project.label_of(path)}
    if name.startswith(INHERITED):
        return view | {"text": for_editor(read_exactly(path)), "editable": False, "clashes": []}
    clashes = [clash._asdict() for clash in project.folder.clashes(name)]
    return view | {"text": project.folder.text(name), "editable": True, "clashes": clashes}


def names_view(project: Project) -> Json:
    """List every file and definition that the user can go to."""
    draft, names = project.latest.draft, []
    files = [project.folder.root / name for name in project.folder.names()]
    for file in dict.fromkeys([*files, *(path.resolve() for path in project.latest.files)]):
        if (place := project.place(file))["file"]:
            own = not place["file"].startswith(INHERITED)
            names.append({"name": place["label"], "kind": "file", "place": place, "own": own})
            for item in statements_of(draft, file) if file.suffix.lower() == ".rules" else ():
                at = place | {"line": item.first_line, "column": item.location.column}
                at |= {"label": f"{place['label']}:{item.first_line}"}
                names.append({"name": item.name, "kind": item.kind, "place": at, "own": own})
    return {"names": names}


def completion_view(project: Project, name: str, line: int, column: int) -> Json:
    """List what could be typed at a place."""
    items = complete(project.latest.draft, project.path_of(name), line, column)
    return {"items": [item._asdict() for item in items]}


def definition_view(project: Project, name: str, line: int, column: int) -> Json:
    """Return the place where the name at a place is defined, if there is one."""
    found = NameIndex(project.latest.draft).definitions(project.path_of(name), line, column)
    places = [project.place(each.file, each.line, each.column) for each in found]
    places = [place for place in places if place["file"]]
    elsewhere = [place for place in places if (place["file"], place["line"]) != (name, line)]
    return {"place": next(iter(elsewhere or places), None)}


def hover_view(project: Project, name: str, line: int, column: int) -> Json:
    """Return what to show of the name or example at a place."""
    hint = hover(project.latest.draft, project.path_of(name), line, column)
    return {
        "hint": hint and {key: getattr(hint, key) for key in ("title", "text", "code", "table")}
    }
