"""What a match captured, and the values that its expressions compute from that."""

from collections.abc import Callable
from typing import NamedTuple

from pretrans.engine.graph import Graph
from pretrans.engine.tokens import Token, spell
from pretrans.program.model import CAPTURE, ENTER, LOOKUP, OPEN, YIELD, Code, Fragment
from pretrans.program.values import FUNCTIONS, OPERATORS, NoValue, Value, holds, number, show

# From the name of a table or lexicon and a key, to the value and, for a lexicon, its row.
LookUp = Callable[[str, str], tuple[Value, str | None]]


class Part(NamedTuple):
    start: int
    end: int
    value: Value


class Match:
    """The one reading of a matched span: the first alternative and the longest repeat that fit."""

    def __init__(self, tokens: list[Token], look_up: LookUp) -> None:
        self._tokens, self._look_up = tokens, look_up
        self._scopes: list[dict[str, Part]] = [{}]
        self._opened: list[tuple[int, int]] = []
        self._parts: list[Part] = []
        self.row: str | None = None  # the lexicon row that was used

    def read(self, graph: Graph, body: Fragment, accepts: list[int]) -> None:
        """`accepts` has the tests that each token passes."""
        goals = [1 << body.exit]
        for passed in reversed(accepts):
            goals.append(graph.before(goals[-1]) & passed)
        node = body.entry
        for at, goal in enumerate(reversed(goals)):
            steps, node = graph.route(node, goal)
            for operation, argument, _ in steps:
                self._step(operation, argument, at)
            if node != body.exit:
                node = graph.nodes[node][2][0]

    def _step(self, operation: int, argument: str | Code | None, at: int) -> None:
        parts = self._parts
        if operation in (OPEN, ENTER):
            self._opened.append((at, len(parts)))
            if operation == ENTER:
                self._scopes.append({})
            return
        start, depth = self._opened.pop()
        if isinstance(argument, list):
            value = self.evaluate(argument)
        elif operation == LOOKUP and argument:
            value = self._find(argument, spell(self._tokens[start:at]))
        else:
            value = self._value(start, at, parts[depth:])
        parts[depth:] = [Part(start, at, value)]
        if operation == YIELD:
            self._scopes.pop()
        elif operation == CAPTURE and isinstance(argument, str):
            self._scopes[-1][argument] = parts[-1]

    @property
    def value(self) -> Value:
        return self._value(0, len(self._tokens), self._parts)

    def _value(self, start: int, end: int, parts: list[Part]) -> Value:
        """That of a span's only part; else its text, with each part replaced by its value."""
        tokens = self._tokens
        if len(parts) == 1 and parts[0][:2] == (start, end):
            return parts[0].value
        if start == end:
            return None
        if not parts and end - start == 1 and tokens[start].value is not None:
            return tokens[start].value
        texts = []
        for part in parts:
            texts += [token.key for token in tokens[start : part.start]]
            gap = part.start < part.end and tokens[part.start].gap > 0
            texts.append(" " * gap + show(part.value))
            start = part.end
        return "".join([*texts, *(token.key for token in tokens[start:end])]).removeprefix(" ")

    def _find(self, name: str, key: str) -> Value:
        value, row = self._look_up(name, key)
        self.row = self.row or row
        return value

    def evaluate(self, code: Code) -> Value:
        kind, name, *operands = code
        if kind == "text":
            return str(name)
        if kind == "variable":
            return self._field(self._scopes[-1].get(name), operands[0])
        if kind == "number":
            return number(name.replace("_", ""))
        if kind == "template":
            return " ".join("".join([show(self.evaluate(part)) for part in operands]).split())
        if kind == "index":
            key = self.evaluate(operands[0])
            return None if key is None else self._find(name, show(key))
        if kind == "require":
            if holds(self.evaluate(operands[0])):
                return True
            parts = [
                f"{key} is {show(part.value) or 'absent'}" for key, part in self._scopes[-1].items()
            ]
            raise NoValue(f"`{name}` does not hold" + f" ({', '.join(parts)})" * bool(parts))
        if name == "or":
            try:
                if holds(left := self.evaluate(operands[0])):
                    return left
            except NoValue:
                pass
            return self.evaluate(operands[1])
        if name == "and":
            return self.evaluate(operands[1]) if holds(self.evaluate(operands[0])) else None
        compute = OPERATORS.get(name) or FUNCTIONS[name].compute
        return compute(*map(self.evaluate, operands))

    def _field(self, part: Part | None, field: str) -> Value:
        if part is None or field == "value":
            return part and part.value
        tokens = self._tokens[part.start : part.end]
        if field == "text":
            return spell(tokens) or None
        return "".join(getattr(token.word, field) or token.text for token in tokens) or None
