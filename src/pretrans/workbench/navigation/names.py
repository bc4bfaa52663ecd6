"""Definitions, references and renaming."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pretrans.compiler.atoms import ANY, BUILT_IN_CLASSES
from pretrans.compiler.explanations import CLAUSES, STATEMENTS
from pretrans.errors import PretransError
from pretrans.files.shipped import is_shipped
from pretrans.files.sources import Sources
from pretrans.workbench.navigation.locations import Location
from pretrans.workbench.navigation.mentions import FILE, LIST, SHAPE, Mention, parsed_file
from pretrans.workbench.navigation.senses import mentions_in_senses
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.wording import place

NAME = re.compile(r"[^\W\d]\w*(-\w+)*")
OPERATORS = ("and", "or", "not", "then", "else", "in", "contains", "matches")
RESERVED = {"_", ANY, *BUILT_IN_CLASSES, *STATEMENTS, *CLAUSES, *OPERATORS}


class NameIndex:
    """The names in all the rule files of a pack. Its methods take a cursor's position."""

    def __init__(self, draft: PackDraft) -> None:
        self._draft, self._grammar = draft, None
        with suppress(PretransError, OSError):
            self._grammar = draft.grammar
        self._files = {file.resolve(): parsed_file(draft, file) for file in draft.rule_files}
        self.mentions = [mention for file in self._files.values() for mention in file.mentions]

    def mention_at(self, file: str | Path, line: int, column: int) -> Mention | None:
        """Return the name that the cursor is in, or just after."""
        parsed = self._files.get(Path(file).resolve())
        near = [m for m in parsed.mentions if m.location.touches(line, column)] if parsed else []
        return near[-1] if near else None

    def definitions(self, file: str | Path, line: int, column: int) -> list[Location]:
        """Return where the name is defined, or the start of the file that it names."""
        mention = self.mention_at(file, line, column)
        if mention and mention.namespace == FILE:
            return [Location(path, 1, 1, 1) for path in self._files_named(mention)]
        return [each.location for each in self.defining(mention)] if mention else []

    def defining(self, mention: Mention) -> list[Mention]:
        """Return the definitions of a mention's name, the user's own before inherited ones."""
        found = [each for each in self._alike(mention) if each.defines]
        return sorted(found, key=lambda each: not self._owns(each))

    def references(
        self, file: str | Path, line: int, column: int, with_definitions: bool = True
    ) -> list[Location]:
        """Return every place that uses the name, in rule files and in lexicons' conditions."""
        mention = self.mention_at(file, line, column)
        found = self.everywhere(mention) if mention else []
        return list(dict.fromkeys(m.location for m in found if with_definitions or not m.defines))

    def everywhere(self, mention: Mention) -> list[Mention]:
        """Return every mention of the same thing."""
        found = self._alike(mention)
        # `mark Hour: …` names a rule and a class at once, so the two go together.
        defined = {each.location for each in found if each.defines}
        for twin in self.mentions:
            if twin.location in defined and twin.namespace != mention.namespace:
                found += self._alike(twin)
        for namespace in {each.namespace for each in found} & {SHAPE, LIST}:
            rows = mentions_in_senses(self._draft, namespace, mention.name)
            found += [
                row
                for row in rows
                if not self._hides(mention) or _is_shipped(row) == _is_shipped(mention)
            ]
        return found

    def renameable(self, file: str | Path, line: int, column: int) -> Mention:
        """Return the mention at the cursor. Raises PretransError if it cannot be renamed."""
        mention = self.mention_at(file, line, column)
        if mention is None or mention.namespace == FILE:
            raise PretransError("There is no name here to rename.")
        if not self.defining(mention):
            raise PretransError(f"The pack does not define '{mention.name}'.")
        return mention

    def rename(
        self, file: str | Path, line: int, column: int, new: str, others: Iterable[PackDraft] = ()
    ) -> list[Location]:
        """Return the places at which to write `new` instead of the name. Raises PretransError.

        `others` are further packs that read the same file, in which the name must change too.
        """
        if not NAME.fullmatch(new := unicodedata.normalize("NFC", new)) or new in RESERVED:
            raise PretransError(
                f"'{new}' cannot be a name. Use letters, digits and hyphens, and no keyword."
            )
        found = self.everywhere(self.renameable(file, line, column))
        for each in found:
            if not self._owns(each):
                where = f"{place(str(each.location))}, which this pack only builds on"
                raise PretransError(
                    f"'{each.name}' cannot be renamed, since it is also in {where}."
                )
        home = next(each.location for each in found if each.defines)
        self._check_renaming(found, new)
        for index in map(NameIndex, others):
            if mention := index.mention_at(*home[:3]):
                found += (there := index.everywhere(mention))
                index._check_renaming(there, new)
        unique = {(Path(m.location.file).resolve(), *m.location[1:]): m.location for m in found}
        return list(unique.values())

    def _check_renaming(self, found: list[Mention], new: str) -> None:
        for file in self._files.values():
            if file.problems:  # a statement that cannot be read may use the name
                where = place(str(file.problems[0].place))
                raise PretransError(f"First mend the mistake at {where}.")
        for each in found:
            if each.location.column == each.location.end_column:
                row = place(str(each.location))
                raise PretransError(f"The row at {row} uses '{each.name}', and cannot be changed.")
        wanted = {(each.namespace, new, each.scope) for each in found if each.name != new}
        for other in self.mentions:
            if other.defines and other.symbol in wanted:
                raise PretransError(f"'{new}' is already used at {place(str(other.location))}.")

    def _alike(self, mention: Mention) -> list[Mention]:
        alike = [m for m in self.mentions if m.name == mention.name and m.symbol == mention.symbol]
        if self._hides(mention):
            return [each for each in alike if _is_shipped(each) == _is_shipped(mention)]
        return alike

    def _hides(self, mention: Mention) -> bool:
        """Whether the user's own definition of this name hides a shipped one."""
        return self._grammar is not None and mention.symbol[:2] in self._grammar.hidden

    def _owns(self, mention: Mention) -> bool:
        try:
            return self._draft.owns(mention.location.file)
        except (PretransError, OSError):  # the pack that it extends cannot be read
            return True

    def _files_named(self, mention: Mention) -> list[str]:
        paths = self._grammar.paths if self._grammar else {}
        place = mention.location[:2]
        led_to = [
            path
            for name, path in paths.items()
            if (name.text, name.place[:2]) == (mention.name, place)
        ]
        return [file for path in led_to for file in Sources().lexicon_files(Path(path))]


def _is_shipped(mention: Mention) -> bool:
    return is_shipped(Path(mention.location.file))
