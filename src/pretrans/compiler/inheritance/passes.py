"""Putting passes in their order, and each rule in its pass."""

from dataclasses import replace
from typing import NamedTuple

from pretrans.compiler import syntax
from pretrans.compiler.explanations import STATEMENTS
from pretrans.compiler.grammar import Grammar, Insertion, WrittenPass
from pretrans.compiler.inheritance.ownership import Ownership
from pretrans.compiler.problems import Place, mistake
from pretrans.compiler.syntax import Name
from pretrans.errors import did_you_mean
from pretrans.program.levels import is_level, rank


class Position(NamedTuple):
    """What the `level` and `pass` lines above a statement say."""

    level: str | None = None
    pass_: WrittenPass | None = None
    supplied: WrittenPass | None = None  # the pass whose missing heading an upgrade will add


class PassOrder:
    """Builds `grammar.passes` from the statements of rule files, as they come."""

    def __init__(self, grammar: Grammar, names: Ownership) -> None:
        self._grammar, self._names = grammar, names
        self.position = Position()
        self.must_place = True  # whether a new pass among inherited ones has to say where it goes
        self._inherited_spelling = 0

    def inherit(self) -> None:
        """All that has been read is now the base of the pack that follows."""
        self.position = Position()
        self._inherited_spelling = len(self._grammar.spelling)
        for pass_ in self._grammar.passes:
            pass_.inherited = len(pass_.rules)

    def open_level(self, name: Name, title: Name | None) -> None:
        """Follow a `level` line."""
        self._declare_level(name)
        self.position = Position(name.text)
        if title:
            self._grammar.titles[name.text] = title.text

    def _declare_level(self, name: Name) -> None:
        if not is_level(name.text):
            message = f"there is no level '{name.text}'. Write C and a number, as in C1."
            raise mistake(name.place, message)
        self._grammar.titles.setdefault(name.text, "")

    def _level(self, place: Place) -> str:
        if self.position.level is None:
            raise mistake(place, "say which level this is for, on a line above: level C1")
        return self.position.level

    def _find(self, name: Name) -> WrittenPass:
        passes = {pass_.name: pass_ for pass_ in self._grammar.passes}
        if name.text not in passes:
            hint = did_you_mean(name.text, passes)
            raise mistake(name.place, f"there is no pass '{name.text}'.{hint}")
        return passes[name.text]

    def open_pass(self, heading: syntax.PassHeading) -> None:
        """Follow a `pass` line, which starts a pass or reopens one."""
        name, level = heading.name, self.position.level
        self.position = Position(level)
        if heading.change and heading.change.text == "replace":
            message = "a pass cannot be replaced. Add to it with `extend pass`, or use `without`."
            raise mistake(heading.change.place, message)
        known = heading.change or ("pass", name.text) in self._names.owners
        if known and not self._is_namesake(heading, pass_ := self._find(name)):
            if level not in (None, pass_.level):
                raise mistake(name.place, f"this pass belongs to level {pass_.level}.")
            if heading.side:
                place = (heading.neighbour or name).place
                raise mistake(place, "this pass already has its place.")
        else:
            if known:
                self._names.clashes.add(("pass", name.text))
            pass_ = self._new_pass(heading)
        pass_.repeats |= heading.repeats
        self.position = Position(pass_.level, pass_)

    def _is_namesake(self, heading: syntax.PassHeading, known: WrittenPass) -> bool:
        """Whether a heading starts a pass of the user's own, whose name a shipped one has too."""
        if heading.change or not self._names.yields("pass", known.name):
            return False
        elsewhere = bool(heading.side) or self.position.level not in (None, known.level)
        return elsewhere or self._names.is_inherited("pass", known.name)

    def _new_pass(self, heading: syntax.PassHeading) -> WrittenPass:
        name, passes, side = heading.name, self._grammar.passes, heading.side
        if heading.neighbour:
            neighbour = self._find(heading.neighbour)
            if self.position.level not in (None, neighbour.level):
                raise mistake(heading.neighbour.place, f"that pass is in level {neighbour.level}.")
            index = [p.name for p in passes].index(neighbour.name) + (side == "after")
            return self._insert(name, neighbour.level, index)
        hidden = ("pass", name.text) in self._grammar.hidden
        if hidden and not side and (self.position.level is None or self._firmly_inherited()):
            # The upgrade below is right for an old pack, but a new one may mean the shipped pass.
            advice = f"To add to the inherited pass, write `extend pass {name.text}`. "
        else:
            advice = ""
        if advice and self.position.level is None:
            raise mistake(name.place, advice.strip())
        level = self._level(name.place)
        if not side and not self.must_place:
            side = "last"
        elif not side and (inherited := self._firmly_inherited()):
            side, hint = "last", did_you_mean(name.text, [p.name for p in passes])
            self._names.outdated(
                name.place,
                (advice or f"there is no pass '{name.text}' to add to.{hint} ")
                + f"A new pass in level {level} says where it goes: first, last, or before or"
                f" after one of {', '.join(p.name for p in inherited)}.",
                Insertion(name.place.moved(name.place.length), " last"),
            )
        return self._insert(name, level, self._index(level, side))

    def _index(self, level: str, side: str | None) -> int:
        """Without a side: after the pack's own passes of the level, and before any others."""
        passes = self._grammar.passes
        start = sum(rank(pass_.level) < rank(level) for pass_ in passes)
        among = [pass_ for pass_ in passes if pass_.level == level]
        if side:
            return start + len(among) * (side == "last")
        own = (n for n, p in enumerate(among, 1) if not self._names.is_inherited("pass", p.name))
        return start + max(own, default=0)

    def _insert(self, name: Name, level: str, index: int) -> WrittenPass:
        self._names.claim("pass", name)
        self._grammar.passes.insert(index, pass_ := WrittenPass(name.text, level, place=name.place))
        return pass_

    def _firm(self) -> list[WrittenPass]:
        """The passes of the open level, without those that a later release of its base added."""
        names = self._names
        return [
            p
            for p in self._grammar.passes
            if p.level == self.position.level
            and not (names.is_inherited("pass", p.name) and names.yields("pass", p.name))
        ]

    def _firmly_inherited(self) -> list[WrittenPass]:
        return [p for p in self._firm() if self._names.is_inherited("pass", p.name)]

    def add_rule(self, rule: syntax.RuleStatement) -> None:
        """Put a rule in its pass, or replace or extend the rule of its name."""
        extends = rule.change is not None and rule.change.text == "extend"
        if rule.change and extends and rule.body.options:
            message = (
                "`extend` adds a class or lines to a rule. For a new pattern, write `replace`."
            )
            raise mistake(rule.change.place, message)
        if not extends and not rule.body.options:
            message = f"a : and a pattern are missing after the name, as in: {STATEMENTS['rule']}"
            raise mistake(rule.name.place, message)
        for level in filter(None, (rule.since, rule.until)):
            self._declare_level(level)
        replaces = self._names.define("rule", rule.verb, rule, usual_change="replace")
        self._names.name_class(rule)
        if extends:
            self._extend_rule(rule)
            return
        home = self._take_out(rule.name.text) if replaces else None
        pass_ = self.position.pass_
        if pass_ is None and home and self.position.level in (None, home[0].level):
            pass_ = home[0]
        pass_ = pass_ or self._pass_without_heading(rule)
        if self.position.supplied not in (None, pass_):
            self._grammar.upgrades.append(self._supply_heading(rule, pass_))
        if home and home[0] is pass_:  # a replacement keeps the precedence of what it replaces
            pass_.inherited += home[1] >= len(pass_.rules) - pass_.inherited
            pass_.rules.insert(home[1], rule)
        else:
            pass_.rules.insert(len(pass_.rules) - pass_.inherited, rule)

    def _extend_rule(self, more: syntax.RuleStatement) -> None:
        for pass_ in self._grammar.passes:
            for index, rule in enumerate(pass_.rules):
                if rule.name.text == more.name.text:
                    pass_.rules[index] = _extended(rule, more)

    def _pass_without_heading(self, rule: syntax.RuleStatement) -> WrittenPass:
        level, passes = self._level(rule.name.place), self._firm()
        if not passes:
            name = level
            while ("pass", name) in self._names.owners:
                name += "-own"
            return self._insert(Name(name, rule.name.place), level, self._index(level, None))
        last = passes[-1]
        is_unclear = len(self._firmly_inherited()) > 1 and self.position.supplied is None
        if is_unclear and self._names.is_inherited("pass", last.name):
            self._names.outdated(
                rule.name.place,
                f"say which pass of level {level} this rule is in, on a line above. To run before"
                " all that is inherited, write `pass my-pass first`. To join an inherited pass,"
                f" write `extend pass` and one of {', '.join(p.name for p in passes)}.",
                self._supply_heading(rule, last),
            )
        return last

    def _supply_heading(self, rule: syntax.RuleStatement, pass_: WrittenPass) -> Insertion:
        self.position = self.position._replace(supplied=pass_)
        return Insertion(rule.start or rule.name.place, f"extend pass {pass_.name}\n")

    def remove_rule(self, name: Name) -> None:
        """Follow a `without` line."""
        rules = {rule.name.text: rule for rule in self._grammar.rules}
        if name.text not in rules:
            hint = did_you_mean(name.text, rules)
            raise mistake(name.place, f"there is no rule '{name.text}'.{hint}")
        self._grammar.removed.append(rules[name.text])
        self._take_out(name.text)
        del self._names.owners["rule", name.text]

    def _take_out(self, name: str) -> tuple[WrittenPass, int] | None:
        """Remove a rule, and return its pass and its index there."""
        for pass_ in self._grammar.passes:
            for index, rule in enumerate(pass_.rules):
                if rule.name.text == name:
                    pass_.inherited -= index >= len(pass_.rules) - pass_.inherited
                    del pass_.rules[index]
                    return pass_, index
        return None

    def add_spelling(self, spelling: syntax.Spelling) -> None:
        """Add the rows of a `spelling` block, before any inherited ones."""
        for row in spelling.rows:
            rows = self._grammar.spelling
            rows.insert(len(rows) - self._inherited_spelling, (self._level(row.old.place), row))


def _extended(rule: syntax.RuleStatement, more: syntax.RuleStatement) -> syntax.RuleStatement:
    """A rule with the class and the lines of an `extend` statement."""
    if more.verb != rule.verb:
        raise mistake(
            more.name.place, f"this is a `{rule.verb}`: extend {rule.verb} {rule.name.text}"
        )
    return replace(
        rule,
        mark=more.mark if more.mark and more.mark.text != more.name.text else rule.mark,
        contexts=rule.contexts + more.contexts,
        requirements=rule.requirements + more.requirements,
        examples=rule.examples + more.examples,
        conditions=rule.conditions + more.conditions,
        head=more.head or rule.head,
        fields=rule.fields + more.fields,
        since=more.since or rule.since,
        until=more.until or rule.until,
    )
