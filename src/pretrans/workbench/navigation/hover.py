"""What to show for the thing under the pointer: a name's definition, or an example's tokens."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pretrans.compiler import syntax
from pretrans.errors import PretransError
from pretrans.workbench.navigation.locations import Location, split_lines, whole_line
from pretrans.workbench.navigation.mentions import CAPTURE, FILE, parsed_file
from pretrans.workbench.navigation.names import NameIndex
from pretrans.workbench.navigation.overview import definition_text
from pretrans.workbench.navigation.vocabulary import BUILT_IN_CLASSES
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.sentence.features import describe, token_table
from pretrans.workbench.sentence.pieces import joined, pieces_of
from pretrans.workbench.testing import golden
from pretrans.workbench.wording import place

MAX_LINES = 20  # of a definition
MAX_TOKENS = 60


class Hover(NamedTuple):
    """A description for a tooltip. All its parts are plain text."""

    location: Location  # of what is described
    title: str
    text: str = ""
    code: str = ""  # in the rule language
    table: list[list[str]] | None = None  # the first row is the header


def hover(draft: PackDraft, file: str | Path, line: int, column: int) -> Hover | None:
    """Describe the name, the example or the golden sentence at a position, if there is one."""
    if Path(file).suffix.lower() == golden.SUFFIX:
        return _golden_sentence(draft, Path(file), line)
    index = NameIndex(draft)
    if (mention := index.mention_at(file, line, column)) is None:
        return _example(draft, file, line, column)
    if mention.namespace in (FILE, CAPTURE):
        return None
    for definition in index.defining(mention)[:1]:
        shown = definition_text(draft, definition).split("\n")
        code = "\n".join(shown[:MAX_LINES] + ["…"] * (len(shown) > MAX_LINES))
        title = f"{definition.defines} {definition.name}"
        return Hover(mention.location, title, place(str(definition.location)), code)
    meaning = BUILT_IN_CLASSES.get(mention.name)
    return Hover(mention.location, f"built-in class {mention.name}", meaning) if meaning else None


def _example(draft: PackDraft, file: str | Path, line: int, column: int) -> Hover | None:
    parsed = parsed_file(draft, file)
    for rule in parsed.statements:
        if isinstance(rule, syntax.RuleStatement):
            here = [e for e in rule.examples if e.place.line == line and e.place.column <= column]
            if here:
                location = whole_line(str(file), line, parsed.lines[line - 1])
                return _sentence(draft, location, here[-1].text, rule.name.text)
    return None


def _golden_sentence(draft: PackDraft, file: Path, line: int) -> Hover | None:
    with suppress(PretransError, OSError):
        text = draft.text(file)
        for sentence in golden.read_golden(file, text):
            if sentence.line == line:
                location = whole_line(str(file), line, split_lines(text)[line - 1])
                return _sentence(draft, location, sentence.text, None)
    return None


def _sentence(draft: PackDraft, location: Location, text: str, rule: str | None) -> Hover:
    """Show the analyser's tokens, and the output at the level of `rule`."""
    try:
        pack = draft.pack
        level = draft.level(next((r.level for r in pack.program.rules if r.name == rule), None))
        output, rows = joined(pieces_of(pack.tokens(text, level))), describe(pack, text)
    except (PretransError, OSError) as error:
        reason = str(error).partition("\n")[0]
        return Hover(location, text, f"Its tokens cannot be shown yet: {place(reason)}")
    return Hover(location, text, f"At {level}: {output}", table=token_table(rows[:MAX_TOKENS]))
