"""Keeping track of who defined each name, so that nothing inherited changes unannounced."""

import shlex
from pathlib import Path

from pretrans.compiler import syntax
from pretrans.compiler.grammar import Grammar, Insertion
from pretrans.compiler.inheritance.names import Key, Owner, reserved_names
from pretrans.compiler.problems import Place, Problem, mistake
from pretrans.compiler.syntax import Name
from pretrans.errors import did_you_mean
from pretrans.files.shipped import ENTRY


class Ownership:
    """The names defined so far, while rule files are read in order."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self.owners: dict[Key, Owner] = {}
        self.clashes: set[Key] = set()  # shipped names that must yield to the pack's own
        self.pack = 0  # how many packs the one being read builds on
        self._shipped = False  # whether the file being read is
        self._folders: set[str] = set()  # of the shipped files that have been read

    @property
    def has_begun(self) -> bool:
        """Whether a pack has been extended, or anything but a pass defined."""
        return self.pack > 0 or any(kind != "pass" for kind, _ in self.owners)

    def enter_file(self, path: Path, shipped: bool) -> None:
        """Say which file the next statement is in."""
        self._shipped = shipped
        if shipped:
            self._folders.add(path.parent.name)

    def claim(self, kind: str, name: Name) -> None:
        """Make the file being read the owner of a name."""
        self.owners[kind, name.text] = Owner(name, self.pack, self._shipped)

    def is_inherited(self, kind: str, name: str) -> bool:
        """Whether a known name comes from a pack that the one being read extends."""
        return self.owners[kind, name].pack < self.pack

    def yields(self, kind: str, name: str) -> bool:
        """Whether a known name is the user's on one side, and on the other shipped but free."""
        return self.owners[kind, name].shipped != self._shipped and not any(
            (kind, name) in reserved_names(folder) for folder in self._folders
        )

    def define(
        self,
        kind: str,
        keyword: str,
        statement: syntax.RuleStatement | syntax.Definition,
        usual_change: str,
    ) -> str | None:
        """Record a definition, and return "replace" or "extend" if it changes an earlier one.

        `usual_change` is what such a statement did before those words existed.
        """
        name, change = statement.name, statement.change and statement.change.text
        earlier = self.owners.get((kind, name.text))
        if earlier is None:
            if change:
                hint = did_you_mean(name.text, [n for k, n in self.owners if k == kind])
                hint = hint or f" To define a new one, leave out `{change}`."
                raise mistake(name.place, f"there is no {keyword} '{name.text}' to {change}.{hint}")
        elif change:
            self.claim(kind, name)
            return change
        elif self.yields(kind, name.text):
            self.clashes.add((kind, name.text))
            return "replace"
        elif earlier.pack == self.pack:
            message = f"the name '{name.text}' is already used at {earlier.name.place}."
            raise mistake(name.place, message)
        else:
            change = usual_change
            effect = "add to it" if change == "extend" else "change it for inherited rules too"
            self.outdated(
                name.place,
                f"'{name.text}' is inherited from {earlier.name.place}. To {effect}, write"
                f" `{change} {keyword} {name.text}`. For one of your own, choose another name.",
                Insertion(statement.start or name.place, f"{change} "),
            )
        self.claim(kind, name)
        return change

    def name_class(self, rule: syntax.RuleStatement) -> None:
        """Record the class that a rule gives. Any number of rules may give the same."""
        if rule.mark is None or (rule.mark.text == rule.name.text and not rule.body.options):
            return
        if (key := ("shape", rule.mark.text)) not in self.owners:
            self.claim("shape", rule.mark)
            return
        is_another = self.is_inherited(*key) or rule.mark.text in self._grammar.shapes
        replaces = rule.change is not None and rule.change.text == "replace"
        if is_another and not replaces and self.yields(*key):
            self.clashes.add(key)

    def outdated(self, place: Place, message: str, mend: Insertion) -> None:
        """Report something that an earlier pretrans did silently, with the upgrade's remedy."""
        entry = Path(self._grammar.files[0])
        folder = shlex.quote(str(entry.parent if entry.name == ENTRY else entry))
        advice = f" If this pack worked with an earlier pretrans, run: pretrans upgrade {folder}"
        self._grammar.problems.append(Problem(place, message + advice))
        self._grammar.upgrades.append(mend)
