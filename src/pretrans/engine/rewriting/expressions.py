"""Computing the value of an expression from what a pattern captured."""

from functools import lru_cache
from typing import Final

from pretrans.engine.lists import Lists
from pretrans.engine.tokens import Token, spell
from pretrans.errors import PretransError
from pretrans.program.model import HEAD, Code
from pretrans.program.texts import TEXT_TESTS, Needle, replace, transliterate
from pretrans.program.values import (
    FUNCTIONS,
    OPERATORS,
    NoValue,
    Value,
    fields_of,
    holds,
    join,
    number,
    show,
)

# Of several tokens, these features are strung together. Any other is that of their head.
STRUNG_TOGETHER: Final = ("lemma", "reading", "kana", "pronunciation")
regex_needle = lru_cache(maxsize=1000)(Needle)
text_needle = lru_cache(maxsize=1000)(Needle.of_text)


class CapturedPart:
    """The tokens of a line from `start` to `end`, and their value."""

    __slots__ = ("end", "start", "value")

    def __init__(self, start: int, end: int, value: Value) -> None:
        self.start, self.end, self.value = start, end, value


Scope = dict[str, CapturedPart]


def head_of(tokens: list[Token], start: int, end: int) -> int:
    """The position of the head of the last phrase in a span, or else of its last token."""
    heads = (at for at in range(end - 1, start - 1, -1) if HEAD in tokens[at].symbol.facts)
    return next(heads, end - 1)


class Evaluator:
    """Evaluates code with the captures in `scope`."""

    def __init__(self, tokens: list[Token], lists: Lists) -> None:
        self.tokens, self.lists = tokens, lists
        self.scope: Scope = {}
        self.row: str | None = None  # the first lexicon row that was used
        self.used: list[CapturedPart] = []  # the captures of which more than the text was read

    def outside(self, context: int) -> Scope:
        """The captures of one of the rule's contexts."""
        raise NotImplementedError

    def evaluate(self, code: Code) -> Value:
        """The value of an expression. Raises NoValue if it has none."""
        kind: str = code[0]
        name: str = code[1]
        if kind == "text":
            return name
        if kind == "variable":
            return self._field(self.scope.get(name), code[2])
        if kind == "template":
            return " ".join(join(*[self.evaluate(part) for part in code[2:]]).split())
        if kind == "call":
            return self._call(name, code[2:])
        if kind == "number":
            return number(name.replace("_", ""))
        if kind == "index":
            return self._index(name, self.evaluate(code[2]))
        if kind == "field":
            return fields_of(self.evaluate(code[2])).get(name)
        if kind == "outside":
            return self._field(self.outside(code[3]).get(name), code[2])
        if kind == "search":
            return self._search(name, code[2], code[3:])
        if holds(self.evaluate(code[2])):  # what remains is if, require and when
            return self.evaluate(code[3]) if kind == "if" else True
        if kind == "if":
            return self.evaluate(code[4]) if len(code) > 4 else None
        parts = [f"{key} is {show(part.value) or 'absent'}" for key, part in self.scope.items()]
        raise NoValue(f"`{name}` does not hold" + f" ({', '.join(parts)})" * bool(parts))

    def _call(self, name: str, operands: list[Code]) -> Value:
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
        return compute(*[self.evaluate(operand) for operand in operands])

    def _index(self, name: str, key: Value) -> Value:
        if key is None:
            return None
        value, row = self.lists.look_up(name, show(key))
        self.row = self.row or row
        return value

    def _search(self, name: str, sought: Code, operands: list[Code]) -> Value:
        if (value := self.evaluate(operands[0])) is None:
            return None
        text = show(value)
        if name == "in":
            return self.lists.term_for(sought[1], text) is not None
        if sought[0] == "table":
            needle = self.lists.needle(sought[1])
        elif sought[0] == "regex":
            needle = regex_needle(sought[1])
        elif wanted := show(self.evaluate(sought[1])):
            needle = text_needle(wanted)
        else:  # an empty text is found nowhere
            return text if name == "replace" else False
        new = show(self.evaluate(operands[1])) if len(operands) > 1 else None
        try:
            if name == "replace":
                return replace(text, needle, new)
            if name == "transliterate":
                return transliterate(text, needle)
            return TEXT_TESTS[name](text, needle) is not None
        except TimeoutError:
            message = f"`{name}` takes too long on '{text[:40]}'. Simplify what it looks for."
            raise PretransError(message, sought[2] if sought[0] == "regex" else None) from None

    def _field(self, part: CapturedPart | None, field: str) -> Value:
        if part is None:
            return None
        if field != "text":
            self.used.append(part)
        if field == "value":
            return part.value
        tokens = self.tokens[part.start : part.end]
        if field == "text" or not tokens:
            return spell(tokens) or None
        fields = fields_of(part.value)
        if field in fields and field not in ("lemma", "reading"):
            return fields[field]
        if field in STRUNG_TOGETHER:
            return "".join([token.word.get(field) or token.text for token in tokens])
        if field == "base":
            return spell(tokens).removesuffix(tokens[-1].text) + (
                tokens[-1].word.base or tokens[-1].text
            )
        return self.tokens[head_of(self.tokens, part.start, part.end)].word.get(field) or None
