"""The features of each token, under the names by which rules test them."""

from typing import Any

from pretrans.analysers.base import Analyser
from pretrans.compiler import syntax
from pretrans.engine.tokens import Token
from pretrans.pack.pack import Pack
from pretrans.program.levels import PAPER_LEVELS
from pretrans.program.model import BUILT_IN, SPACED, TAKEN, TEST, UNKNOWN, WIDE
from pretrans.program.values import show
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.packs.probe import PROBE, probing_pack
from pretrans.workbench.sentence.phrases import phrases_in
from pretrans.workbench.sentence.walk import holds

TokenRow = dict[str, Any]


def describe(pack: Pack, text: str, level: str | None = None) -> list[TokenRow]:
    """Return a row for each token of a sentence, as the analyser cuts it or as `level` leaves it.

    A row has `start`, `end` and `text`, the analyser's features, `head` where it finds
    dependencies, a mark's `value`, and `classes`: the token's mark, phrase and built-in classes.
    The head of a phrase also has `phrase`, with its output and fields.
    """
    return _rows(pack.tokens(text, level), pack.analyser)


def token_table(rows: list[TokenRow]) -> list[list[str]]:
    """Return rows of `describe` as cells under a header, without the columns that are empty."""
    names = dict.fromkeys(name for row in rows for name in row if row[name])
    order = [*(name for row in rows[:1] for name in row if name in names), *names]
    last = [name for name in ("value", "classes", "phrase") if name in names]
    columns = [name for name in dict.fromkeys(order) if name not in ("start", "end", *last)] + last
    cells = [[row.get(name, "") for name in columns] for row in rows]
    return [columns, *([c if isinstance(c, str) else " ".join(c) for c in row] for row in cells)]


class ClassFinder:
    """Describes tokens with every class of the pack that they are in.

    A compiled pack keeps no names of classes, so they are read off a pattern that lists them.
    """

    def __init__(self, draft: PackDraft, level: str | None) -> None:
        shapes = draft.grammar.shapes
        names = [name for name, shape in shapes.items() if isinstance(shape, syntax.Class)]
        pattern = " | ".join([*names, "Any"])
        self._pack, _ = probing_pack(draft, pattern, level or PAPER_LEVELS[0])
        self._level, program = level, self._pack.program
        tests = [program.tests[test] for kind, test, _ in program.passes[-1].nodes if kind == TEST]
        self._tests = [test for test in tests if test.written in names]

    def describe(self, text: str) -> list[TokenRow]:
        """Like the function `describe`, with the pack's own classes added."""
        pack, level = self._pack, self._level
        tokens = pack.tokens(text)
        if level:
            tokens = next(s.tokens for s in pack.steps(text, level) if s.pass_.name == PROBE)
        rows = _rows(tokens, pack.analyser)
        for row, token in zip(rows, tokens, strict=True):
            passed = (t for t in self._tests if holds(t.need, t.forbid, token.symbol.atoms))
            row["classes"] = [*dict.fromkeys([*row["classes"], *(t.written for t in passed)])]
        return rows


def _rows(tokens: list[Token], analyser: Analyser) -> list[TokenRow]:
    rows, end = list[TokenRow](), 0
    for token in tokens:
        start, end, word = end + token.gap, end + len(token.raw), token.word
        row: TokenRow = {"start": start, "end": end, "text": token.text}
        row |= {name: word.get(name) for name in analyser.features} | dict(word.features)
        if analyser.has_dependencies:
            row["head"] = word.head.get("text") if word.head else ""
        flags = [BUILT_IN[f] for f in (SPACED, WIDE, UNKNOWN, TAKEN) if f in token.symbol.atoms]
        classes = [*filter(None, [token.mark]), *flags]
        rows.append(row | {"value": show(token.value), "classes": classes})
    for phrase in phrases_in(tokens):
        fields = "".join(f" {name}={value}" for name, value in phrase.fields.items())
        for index in range(phrase.first, phrase.last + 1):
            rows[index]["classes"].insert(0, phrase.name)
        rows[phrase.head]["phrase"] = f'"{phrase.output}"{fields}'
    return rows
