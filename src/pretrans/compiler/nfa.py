"""Thompson's construction: from patterns to the nodes of one pass's automaton."""

from typing import Any

from pretrans.analysers.normalise import fold
from pretrans.compiler import syntax
from pretrans.compiler.assemble import Grammar
from pretrans.compiler.atoms import ALWAYS, Atoms, Clause, both, having
from pretrans.compiler.expressions import captured, compile_expression
from pretrans.compiler.problems import Place, Problem, RuleError, mistake
from pretrans.program.model import (
    CAPTURE,
    EDGE,
    ENTER,
    FORK,
    INSIDE,
    LOOKUP,
    MAX_TERM_TOKENS,
    OPEN,
    TAKEN,
    TEST,
    YIELD,
    Fragment,
    Node,
    spanning,
)

MAX_PATTERN_NODES = 20_000
MAX_REPEAT = 1000
MAX_DEPTH = 150  # parts within parts, through the patterns that a pattern uses


class TooLarge(RuleError):
    """Building must stop; after any other mistake it goes on, to find the next."""


class Builder:
    """Each method adds the nodes of a pattern that go on at `then`, and returns their entry."""

    def __init__(self, grammar: Grammar, atoms: Atoms, problems: list[Problem]) -> None:
        self.nodes: list[Node] = []
        self._grammar, self._atoms, self._problems = grammar, atoms, problems

    def fragment(self, pattern: syntax.Pattern, place: Place, consumes: bool) -> Fragment:
        """A pattern that `consumes` cannot take tokens that an earlier pass took."""
        self._place, self._first, self._depth = place, len(self.nodes), 0
        self._free = (frozenset(), frozenset([TAKEN, EDGE])) if consumes else ALWAYS
        self._open: list[str] = []
        exit_ = self._node(FORK, None)
        return Fragment(self._build(pattern, exit_), exit_, len(self.nodes))

    def _node(self, operation: int, argument: Any, *following: int) -> int:
        if len(self.nodes) - self._first >= MAX_PATTERN_NODES:
            message = (
                f"written out in full, this pattern has more than {MAX_PATTERN_NODES:,} steps."
                " Repeat less, or `mark` a part of it in an earlier pass."
            )
            raise TooLarge([Problem(self._place, message)])
        self.nodes.append((operation, argument, list(following)))
        return len(self.nodes) - 1

    def _token(self, clause: Clause, written: str, then: int) -> int:
        if clause[0] & self._free[1]:
            raise mistake(self._place, f"{written} can stand only in a context: if {written} _")
        return self._node(TEST, self._atoms.test(both(clause, self._free), written), then)

    def _fork(self, entries: list[int]) -> int:
        return entries[0] if len(entries) == 1 else self._node(FORK, None, *entries)

    def _build(self, pattern: syntax.Pattern, then: int) -> int:
        if self._depth >= MAX_DEPTH:
            raise TooLarge([Problem(self._place, "this uses patterns that are nested too deeply.")])
        self._depth += 1
        try:
            return self._part(pattern, then)
        except TooLarge:
            raise
        except RuleError as error:
            self._problems += error.problems
            return self._token(ALWAYS, "", then)
        finally:
            self._depth -= 1

    def _part(self, pattern: syntax.Pattern, then: int) -> int:
        match pattern:
            case syntax.Brackets(_, written):
                entry = self._token(self._atoms.brackets(pattern), written.text, then)
            case syntax.Literal(text):
                atom, longest = self._atoms.literal(text), len(fold(text.text))
                entry = self._phrase(atom, longest, {}, f'"{text.text}"', then)
            case syntax.Reference(name):
                entry = self._reference(name, then)
            case syntax.Lookup():
                entry = self._lookup(pattern, then)
            case syntax.Repeat():
                entry = self._repeat(pattern, then)
            case syntax.Capture(name, body):
                closing = self._node(CAPTURE, name.text, then)
                entry = self._node(OPEN, None, self._build(body, closing))
            case syntax.Sequence(items):
                entry = then
                for item in reversed(items):
                    entry = self._build(item, entry)
            case syntax.Choice(options):
                entry = self._fork([self._option(option, then) for option in options])
        return entry

    def _option(self, option: syntax.Option, then: int) -> int:
        if option.value is None:
            return self._build(option.body, then)
        code = compile_expression(option.value, captured(option.body), self._atoms)
        return self._node(ENTER, None, self._build(option.body, self._node(YIELD, code, then)))

    def _reference(self, name: syntax.Name, then: int) -> int:
        shape = self._grammar.shapes.get(name.text)
        if not isinstance(shape, syntax.NamedPattern):
            return self._token(having(self._atoms.class_(name)), name.text, then)
        if name.text in self._open:
            raise mistake(name.place, f"the pattern '{name.text}' uses itself. Repeat with + or *.")
        self._open.append(name.text)
        entry = self._non_empty(shape.body, self._node(YIELD, None, then))
        self._open.pop()
        return self._node(ENTER, None, entry)

    def _non_empty(self, pattern: syntax.Pattern, then: int) -> int:
        """Like `_build`, without the ways through that take no token."""
        entry = self._build(pattern, then)
        opening, stack = set(), [entry]  # the nodes reached before any token
        while stack:
            if (node := stack.pop()) not in opening:
                opening.add(node)
                if node != then and self.nodes[node][0] != TEST:
                    stack += self.nodes[node][2]
        if then not in opening:
            return entry
        copies = {
            node: node if self.nodes[node][0] == TEST else self._node(*self.nodes[node][:2])
            for node in sorted(opening - {then})
        }
        for node, copy in copies.items():
            if copy != node:
                self.nodes[copy][2].extend(copies[n] for n in self.nodes[node][2] if n != then)
        return copies[entry]

    def _repeat(self, repeat: syntax.Repeat, then: int) -> int:
        least, most = repeat.least, repeat.most
        if max(least, most or 0) > MAX_REPEAT:
            raise mistake(repeat.place, f"the most is {MAX_REPEAT}. For any number, write + or *.")
        if most is not None and most < max(least, 1):
            raise mistake(repeat.place, "the second number must be at least the first, and not 0.")
        entry = then
        if most is None:
            loop = self._node(FORK, None)
            body = self._non_empty(repeat.body, loop)
            self.nodes[loop][2].extend((body, then))
            entry, least = (body, least - 1) if least else (loop, 0)
        else:
            for _ in range(most - least):
                entry = self._node(FORK, None, self._non_empty(repeat.body, entry), then)
        for _ in range(least):
            entry = self._non_empty(repeat.body, entry)
        return entry

    def _lookup(self, lookup: syntax.Lookup, then: int) -> int:
        name, atom = lookup.name.text, self._atoms.list_(lookup.name)
        filters: dict[str, Clause] = {}
        for scope, brackets in lookup.filters:
            if scope in filters:
                raise mistake(
                    brackets.written.place, f"there is already a test on '{scope}' token."
                )
            filters[scope] = self._atoms.brackets(brackets)
        keys = (key for table in self._grammar.tables.get(name, ()) for key, _ in table.rows)
        longest = max((len(fold(key.text)) for key in keys), default=MAX_TERM_TOKENS)
        closing = self._node(LOOKUP, name, then)
        entry = self._phrase(atom, max(longest, 1), filters, lookup.written.text, closing)
        return self._node(OPEN, None, entry)

    def _phrase(
        self, atom: int, longest: int, filters: dict[str, Clause], written: str, then: int
    ) -> int:
        """A chain that counts down the tokens of a phrase, with an entry for each length."""
        every, first, last = (filters.get(scope, ALWAYS) for scope in ("every", "first", "last"))
        some = filters.get("some")
        settled = then  # the rest of the chain, once some token has passed `some`
        waiting: int | None = None  # the rest of the chain, while none has
        entries = []

        def steps(clause: Clause) -> list[int]:
            if some is None:
                return [self._token(clause, written, settled)]
            passing = self._token(both(clause, some), written, settled)
            return (
                [passing] if waiting is None else [passing, self._token(clause, written, waiting)]
            )

        for left in range(1, longest + 1):
            here = both(every, last) if left == 1 else every
            entries += steps(both(here, first, having(spanning(atom, left))))
            if left < longest:
                inside = both(here, having(spanning(INSIDE, left)))
                waiting = None if some is None else self._fork(steps(inside))
                settled = self._token(inside, written, settled)
        return self._fork(entries[::-1])
