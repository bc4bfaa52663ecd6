"""What a pack is made of, and where each part is defined."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pretrans.compiler import syntax
from pretrans.errors import PretransError, did_you_mean
from pretrans.program.levels import HIGHEST_LEVEL
from pretrans.program.model import Pass, Rule
from pretrans.workbench.navigation.mentions import CAPTURE, Mention, parsed_file
from pretrans.workbench.navigation.names import NameIndex
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.wording import counted

NAME_KINDS = ("class", "mark", "pattern", "table", "lexicon")


class DefinitionText(NamedTuple):
    """One statement that defines, replaces or extends a name."""

    name: str
    kind: str
    origin: str
    text: str  # as written, with the comment above it


def overview(draft: PackDraft) -> dict[str, Any]:
    """Return a pack's levels, passes, rules and names as plain data. Each has an `origin`.

    Passes and rules are in the order in which they run. A name that is extended or replaced has
    several `origins`, of which `origin` is the last.
    """
    program, mentions = draft.pack.program, _inherited_first(draft, NameIndex(draft).mentions)
    pass_origins = {m.name: str(m.location) for m in reversed(mentions) if m.defines == "pass"}
    level_origins = dict(reversed(list(_level_headings(draft))))
    levels = [
        {
            "level": level,
            "title": program.titles.get(level, ""),
            "origin": level_origins.get(level, ""),
            "passes": [
                _pass(p, pass_origins.get(p.name, "")) for p in program.passes if p.level == level
            ],
            "spelling": [
                {"old": row.old, "new": row.new, "origin": row.origin}
                for row in program.spelling
                if row.level == level
            ],
        }
        for level in program.levels
    ]
    about = {"pack": program.name, "analyser": program.analyser, "files": program.files}
    return about | {"levels": levels, "names": _names(draft, mentions)}


def look_up(draft: PackDraft, name: str) -> tuple[list[DefinitionText], list[str]]:
    """Return the definitions of a name, inherited ones first, and the places that use it.

    Raises PretransError if the pack has no such name.
    """
    index, name = NameIndex(draft), name.removeprefix("@")
    defining = [m for m in index.mentions if m.defines not in ("", CAPTURE)]
    named = [m for m in _inherited_first(draft, defining) if m.name == name]
    if not named:
        hint = did_you_mean(name, {mention.name for mention in defining})
        raise PretransError(f"{draft.pack.name} has nothing called '{name}'.{hint}")
    symbols = {mention.symbol: mention for mention in named}.values()
    uses = (str(m.location) for each in symbols for m in index.everywhere(each) if not m.defines)
    definitions = {
        m.location: DefinitionText(name, m.defines, str(m.location), definition_text(draft, m))
        for m in named
    }
    return list(definitions.values()), list(dict.fromkeys(uses))


def definition_text(draft: PackDraft, mention: Mention) -> str:
    """Return the statement in which a mention stands, with the comment directly above it."""
    assert mention.statement
    parsed = parsed_file(draft, mention.location.file)
    lines, (first, last) = parsed.lines, parsed.extent(mention.statement)
    while first > 1 and lines[first - 2].startswith("#"):
        first -= 1
    return "\n".join(lines[first - 1 : last])


def _level_headings(draft: PackDraft) -> Iterator[tuple[str, str]]:
    """Yield the level and the place of each `level` line, those with a title first."""
    statements = (s for file in draft.rule_files for s in parsed_file(draft, file).statements)
    headings = [s for s in statements if isinstance(s, syntax.Directive) and s.keyword == "level"]
    for heading in sorted(headings, key=lambda heading: heading.title is None):
        yield heading.argument.text, str(heading.argument.place)


def _pass(pass_: Pass, origin: str) -> dict[str, Any]:
    rules = [_rule(rule, pass_) for rule in pass_.rules]
    return {"name": pass_.name, "origin": origin, "repeats": pass_.repeats, "rules": rules}


def _rule(rule: Rule, pass_: Pass) -> dict[str, Any]:
    return {
        "name": rule.name,
        "verb": rule.verb,
        "origin": rule.origin,
        "as": rule.mark,
        "from": None if rule.level == pass_.level else rule.level,
        "until": None if rule.until == HIGHEST_LEVEL else rule.until,
    }


def _inherited_first(draft: PackDraft, mentions: list[Mention]) -> list[Mention]:
    return sorted(mentions, key=lambda mention: draft.owns(mention.location.file))


def _names(draft: PackDraft, mentions: list[Mention]) -> list[dict[str, Any]]:
    origins: dict[tuple[int, str], list[str]] = {}
    for mention in mentions:
        if mention.defines in NAME_KINDS:
            key = (NAME_KINDS.index(mention.defines), mention.name)
            origins.setdefault(key, []).append(str(mention.location))
    return [
        {"name": name, "kind": NAME_KINDS[kind], "origin": places[-1], "origins": places}
        | {"size": _size(draft, NAME_KINDS[kind], name)}
        for (kind, name), places in sorted(origins.items())
    ]


def _size(draft: PackDraft, kind: str, name: str) -> str:
    if kind == "table" and (table := draft.pack.program.tables.get(name)) is not None:
        return counted(len(table), "row")
    if kind == "lexicon" and (lexicon := draft.pack.lexicons.get(name)):
        columns = f", with {', '.join(lexicon.columns)}" if lexicon.columns else ""
        return counted(len(lexicon.rows), "term") + columns
    return ""
