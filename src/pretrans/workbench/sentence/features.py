"""The features of each token, under the names by which rules test them."""

from pathlib import Path
from typing import Any

from pretrans.analysers.word import FEATURES
from pretrans.engine.tokens import Token
from pretrans.pack.pack import Pack
from pretrans.program.model import BUILT_IN, SPACED, TAKEN, TEST, UNKNOWN, WIDE
from pretrans.program.values import show
from pretrans.workbench.sentence.walk import holds

COLUMNS = ("text", *FEATURES, "value", "classes")


def describe(tokens: list[Token], classes: "Classes | None" = None) -> list[dict[str, Any]]:
    rows, at = [], 0
    for token in tokens:
        start, at = at + token.gap, at + len(token.raw)
        flags = [BUILT_IN[f] for f in (SPACED, WIDE, UNKNOWN, TAKEN) if f in token.symbol.atoms]
        named = [*filter(None, [token.mark]), *flags, *(classes.of(token) if classes else ())]
        rows.append(
            {"start": start, "end": at, "text": token.text}
            | {feature: getattr(token.word, feature) for feature in FEATURES}
            | {"value": show(token.value), "classes": named}
        )
    return rows


class Classes:
    """A compiled pack keeps no names of classes, so they are read off a pattern that lists them."""

    def __init__(self, pack: Pack, entry: Path, level: str | None) -> None:
        from pretrans.compiler import syntax
        from pretrans.compiler.assemble import assemble
        from pretrans.workbench.packs.probe import Probe

        shapes = assemble(entry).shapes
        names = [name for name, shape in shapes.items() if isinstance(shape, syntax.Class)]
        self._probe = Probe(pack, entry, " | ".join([*names, "Any"]), level or "C0")
        self._level, program = level, self._probe.pack.program
        tests = [program.tests[test] for kind, test, _ in program.passes[-1].nodes if kind == TEST]
        self._tests = [test for test in tests if test.written in names]

    def tokens(self, text: str) -> list[Token]:
        """The tokens that `of` can be asked about."""
        return self._probe.steps(text)[-1].tokens if self._level else self._probe.pack.tokens(text)

    def of(self, token: Token) -> list[str]:
        return [t.written for t in self._tests if holds(t.need, t.forbid, token.symbol.atoms)]
