"""Thompson's construction: from patterns to the nodes of one pass's automaton."""

from collections.abc import Callable
from typing import Any

from pretrans.analysers.normalise import fold
from pretrans.compiler import syntax
from pretrans.compiler.atoms import ALWAYS, Atoms, Built, Clause, both, having
from pretrans.compiler.chains import AFTER_CHAIN, term_chain
from pretrans.compiler.expressions import captured, compile_expression
from pretrans.compiler.problems import Place, Problem, RuleError, mistake
from pretrans.program.model import (
    CAPTURE,
    EDGE,
    ENTER,
    FIRST,
    FORK,
    HEAD,
    IN_PHRASE,
    LAST,
    LOOKUP,
    OPEN,
    PHRASE,
    TAKEN,
    TEST,
    WHERE,
    YIELD,
    Fragment,
    Node,
)

MAX_PATTERN_NODES = 20_000
MAX_REPEAT = 1000
MAX_DEPTH = 150  # parts within parts, through the patterns that a pattern uses


class TooLarge(RuleError):
    """Building must stop; after any other mistake it goes on, to find the next."""


class Builder:
    """Each method adds the nodes of a pattern that go on at `then`, and returns their entry."""

    def __init__(self, atoms: Atoms, problems: list[Problem]) -> None:
        self.nodes: list[Node] = []
        self.room = MAX_PATTERN_NODES  # how many nodes the pack has left for this pass
        self._atoms, self._problems = atoms, problems

    def body(self, pattern: syntax.Pattern, place: Place, takes_phrases: bool) -> Fragment:
        """A rule's own pattern. Of what earlier passes took, it can match only whole phrases."""
        exit_ = self._begin(place, (frozenset(), frozenset([TAKEN, EDGE])), takes_phrases)
        return Fragment(self._build(pattern, exit_), exit_, len(self.nodes))

    def context_side(
        self,
        pattern: syntax.Pattern,
        place: Place,
        side: int = 0,
        gap: int | None = None,
        widest: int | None = None,
    ) -> tuple[Fragment, Fragment]:
        """The left (0) or right (1) side of a context, with and without its gap.

        The gap is a run of at most `widest` tokens that pass the test `gap`.
        """
        exit_ = words_exit = self._begin(place, ALWAYS, takes_phrases=True)
        if gap is not None and not side:
            words_exit = self._node(FORK, None, self._gap(gap, widest, exit_))
        entry = self._build(pattern, words_exit)
        words = Fragment(entry, words_exit, len(self.nodes))
        if gap is not None and side:
            entry = self._gap(gap, widest, entry)
        return Fragment(entry, exit_, len(self.nodes)), words

    def _begin(self, place: Place, free: Clause, takes_phrases: bool) -> int:
        self._place, self._first, self._depth = place, len(self.nodes), 0
        self._free, self._takes_phrases = free, takes_phrases
        self._open: list[str] = []
        self._deepest = 0
        return self._node(FORK, None)

    def _gap(self, test: int, widest: int | None, then: int) -> int:
        entry = then
        if widest is None:
            entry = self._node(FORK, None, then)
            self.nodes[entry][2].append(self._node(TEST, test, entry))
        for _ in range(widest or 0):
            entry = self._node(FORK, None, then, self._node(TEST, test, entry))
        return entry

    def _check_room(self, count: int) -> None:
        if len(self.nodes) - self._first + count > MAX_PATTERN_NODES:
            message = (
                f"written out in full, this pattern has more than {MAX_PATTERN_NODES:,} steps."
                " Repeat less, or `mark` a part of it in an earlier pass."
            )
            raise TooLarge([Problem(self._place, message)])

    def _node(self, operation: int, argument: Any, *following: int) -> int:
        self._check_room(1)
        self.nodes.append((operation, argument, list(following)))
        return len(self.nodes) - 1

    def _check_free(self, clause: Clause, written: str) -> None:
        if clause[0] & self._free[1]:
            raise mistake(self._place, f"{written} can stand only in a context: if {written} _")

    def _token(self, clause: Clause, written: str, then: int) -> int:
        self._check_free(clause, written)
        return self._node(TEST, self._atoms.test(both(clause, self._free), written), then)

    def _token_or_phrase(self, clause: Clause, written: str, then: int) -> int:
        """A test that names a class of phrases matches a whole phrase, by its head."""
        if (on_head := self._atoms.for_phrases(clause)) is None:
            return self._token(clause, written, then)
        entries = [self._phrase(on_head, written, then)] if self._takes_phrases else []
        if not self._atoms.only_phrases(clause):
            entries.append(self._token(both(clause, having(IN_PHRASE, True)), written, then))
            if self._free == ALWAYS:  # a context sees the words inside other phrases too
                unlike = (having(atom, negated=True) for atom in on_head[0] - clause[0])
                if others := list(unlike):
                    entries.append(self._token(both(clause, *others), written, then))
        if not entries:
            message = f"{written} is rewritten text, which only `rule` and `keep` can take again."
            raise mistake(self._place, message)
        return self._fork(entries)

    def _phrase(self, on_head: Clause, written: str, then: int) -> int:
        def step(flags: set[int], following: int) -> int:
            others = frozenset({FIRST, HEAD, LAST} - flags)
            clause = both(
                (frozenset({IN_PHRASE, *flags}), others), on_head if HEAD in flags else ALWAYS
            )
            return self._node(TEST, self._atoms.test(clause, written), following)

        end = self._node(PHRASE, None, then)
        after_head, before_head = self._node(FORK, None), self._node(FORK, None)
        self.nodes[after_head][2].extend([step(set(), after_head), step({LAST}, end)])
        self.nodes[before_head][2].extend(
            [step(set(), before_head), step({HEAD}, after_head), step({HEAD, LAST}, end)]
        )
        starts = [
            step({FIRST, HEAD, LAST}, end),
            step({FIRST, HEAD}, after_head),
            step({FIRST}, before_head),
        ]
        return self._node(OPEN, None, self._fork(starts))

    def _fork(self, entries: list[int]) -> int:
        return entries[0] if len(entries) == 1 else self._node(FORK, None, *entries)

    def _build(self, pattern: syntax.Pattern, then: int) -> int:
        if self._depth >= MAX_DEPTH:
            raise TooLarge([Problem(self._place, "this uses patterns that are nested too deeply.")])
        self._depth += 1
        self._deepest = max(self._deepest, self._depth)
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
                entry = self._token_or_phrase(self._atoms.brackets(pattern), written.text, then)
            case syntax.Literal(text):
                atom, longest = self._atoms.literal(text), len(fold(text.text))
                entry = self._term(atom, longest, {}, f'"{text.text}"', then)
            case syntax.AnyOf(words):
                atom, longest = self._atoms.any_of(words), max(len(w.text) for w in words)
                listed = "|".join(word.text for word in words)
                entry = self._term(atom, max(longest, 1), {}, listed, then)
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
        code = compile_expression(option.value, dict.fromkeys(captured(option.body)), self._atoms)
        return self._node(ENTER, None, self._build(option.body, self._node(YIELD, code, then)))

    def _reference(self, name: syntax.Name, then: int) -> int:
        shape = self._atoms.shape(name.text)
        if not isinstance(shape, syntax.NamedPattern):
            return self._token_or_phrase(having(self._atoms.class_(name)), name.text, then)
        if name.text in self._open:
            raise mistake(name.place, f"the pattern '{name.text}' uses itself. Repeat with + or *.")

        def build() -> int:
            self._open.append(name.text)
            entry = self._non_empty(shape.body, self._node(YIELD, None, then))
            self._open.pop()
            return self._node(ENTER, None, entry)

        return self._stamped((name.text,), then, build)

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
        name, columns = lookup.name.text, self._atoms.column_tests(lookup)
        atom = self._atoms.list_(lookup.name, columns)
        filters: dict[str, Clause] = {}
        for scope, brackets in lookup.filters:
            if scope in filters:
                raise mistake(
                    brackets.written.place, f"there is already a test on '{scope}' token."
                )
            if scope != "where":
                filters[scope] = self._atoms.brackets(brackets)
        longest = self._atoms.longest_key(name)
        closing = self._node(LOOKUP, name, then)
        if columns:
            closing = self._node(WHERE, columns, closing)
        entry = self._term(atom, max(longest, 1), filters, lookup.written.text, closing)
        return self._node(OPEN, None, entry)

    def _term(
        self, atom: int, longest: int, filters: dict[str, Clause], written: str, then: int
    ) -> int:
        """A chain that counts down the tokens of a term, with an entry for each length."""
        for clause in filters.values():
            self._check_free(clause, written)
        chain = term_chain(atom, longest, (*filters.items(),), self._free)
        self._check_room(len(chain))
        test, start = self._atoms.test, len(self.nodes)
        self.nodes += [
            (FORK, None, [start + way for way in ways])
            if clause is None
            else (
                TEST,
                test(clause, written),
                [then if ways[0] == AFTER_CHAIN else start + ways[0]],
            )
            for clause, ways in chain
        ]
        return len(self.nodes) - 1

    def _stamped(self, key: tuple[object, ...], then: int, build: Callable[[], int]) -> int:
        """The entry of what `build` adds. It is built once in a pack, and after that copied."""
        key, start = (*key, self._free, self._takes_phrases), len(self.nodes)
        known = self._atoms.built.get(key)
        room = MAX_PATTERN_NODES - (start - self._first)
        if known and len(known.nodes) <= room and self._depth + known.depth <= MAX_DEPTH:
            self._deepest = max(self._deepest, self._depth + known.depth)
            shift, old_then = start - known.start, known.then
            self.nodes += [
                (operation, argument, [then if n == old_then else n + shift for n in following])
                for operation, argument, following in known.nodes
            ]
            return known.entry + shift
        problems, deepest, self._deepest = len(self._problems), self._deepest, self._depth
        entry = build()
        if len(self._problems) == problems and entry != then:
            depth = self._deepest - self._depth
            self._atoms.built[key] = Built(self.nodes[start:], start, entry, then, depth)
        self._deepest = max(self._deepest, deepest)
        return entry
