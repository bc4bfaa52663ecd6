"""Compiling contexts: the `if` and `unless` lines of rules, and those cells of lexicon rows."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from pretrans.compiler import syntax
from pretrans.compiler.atoms import Atoms, both, having
from pretrans.compiler.grammar import Grammar
from pretrans.compiler.inheritance.names import HIDDEN_PREFIX, Key, with_names_hidden
from pretrans.compiler.nfa import Builder
from pretrans.compiler.problems import Place, Problem, mistake
from pretrans.compiler.syntax import Name
from pretrans.compiler.trees import TreeBuilder
from pretrans.files.shipped import is_shipped
from pretrans.program.model import EDGE, TEST, Context, Fragment, Search, SenseContexts
from pretrans.terms.lexicon import NEXT_CONTEXT, SENSE_COLUMNS

NAME = re.compile(r"[^\W\d]\w*(?:-\w+)*")
HAS_OWN_PLACE = re.compile(r"(?<!\w)_(?!\w)|^near\b")
BETWEEN_CONTEXTS = re.compile(r'[;；](?=(?:[^"]*"[^"]*")*[^"]*$)')


def compile_context(
    context: syntax.ContextLine, builder: Builder, atoms: Atoms, searched: bool
) -> Iterator[Context]:
    """The contexts that one line amounts to. If `searched`, the engine can find their words."""
    place, written = context.written.place, context.written.text
    widest = context.within and context.within - 1
    gap = _gap_test(context, atoms) if any(context.gaps) else None
    fragments: list[Fragment | None] = [None, None]
    searches: list[Search | None] = [None, None]
    for side, pattern in enumerate((context.left, context.right)):
        if pattern:
            own_gap = gap if context.gaps[side] else None
            fragments[side], words = builder.context_side(pattern, place, side, own_gap, widest)
            _check_not_optional(words, builder, place)
            searches[side] = Search(words, own_gap, widest)
    left, right = fragments
    found = (searches[0], searches[1]) if searched else None
    if context.negated and context.either:  # forbidden on each side, so the rule is not doubled
        yield Context(True, left, None, written, False, found and (found[0], None))
        yield Context(True, None, right, written, False, found and (None, found[1]))
    else:
        yield Context(context.negated, left, right, written, context.either, found)


def _gap_test(context: syntax.ContextLine, atoms: Atoms) -> int:
    clause = having(EDGE, negated=True)
    if context.barrier is None:
        return atoms.test(clause, "...")
    barrier = atoms.one_token(context.barrier, context.written, "a barrier is one token.")
    return atoms.test(both(clause, having(barrier, negated=True)), "... (not past its barrier)")


def _check_not_optional(fragment: Fragment, builder: Builder, place: Place) -> None:
    seen, stack = set(), [fragment.entry]
    while stack:
        if (node := stack.pop()) not in seen and builder.nodes[node][0] != TEST:
            seen.add(node)
            stack += builder.nodes[node][2]
    if fragment.exit in seen:
        raise mistake(place, "all of one side of this context is optional, so it tests nothing.")


def compile_sense(
    condition: str, origin: str, grammar: Grammar, atoms: Atoms, problems: list[Problem]
) -> SenseContexts:
    """The contexts in a lexicon row's cells `if` and `unless`. `origin` is the row's file:line."""
    builder, contexts = Builder(atoms, problems), list[Context]()
    file, _, line = origin.rpartition(":")
    for keyword, cell in zip(SENSE_COLUMNS, condition.split(NEXT_CONTEXT), strict=True):
        for text in filter(None, map(str.strip, BETWEEN_CONTEXTS.split(cell))):
            names = NAME.findall(text)
            hidden = frozenset(key for key in grammar.hidden if key[1] in names)
            hidden = hidden if hidden and is_shipped(Path(file)) else frozenset()
            names += [HIDDEN_PREFIX + name for _, name in hidden]
            shapes = frozenset(filter(atoms.is_shape, names))
            tree = _parse_cell(keyword, text, file, int(line), hidden, shapes)
            contexts += compile_context(tree, builder, atoms, searched=True)
    return SenseContexts(builder.nodes, contexts)


@lru_cache(maxsize=20_000)
def _parse_cell(
    keyword: str, text: str, file: str, line: int, hidden: frozenset[Key], shapes: frozenset[str]
) -> syntax.ContextLine:
    """`hidden` and `shapes` are the cell's names that are hidden, and those that are no words."""
    text = text.removeprefix(keyword + " ").replace("＿", "_").replace("｜", "|")
    if not HAS_OWN_PLACE.search(text):
        words = re.findall(r'"[^"]*"|[^\s,、，|]+', text.rstrip(".。"))
        listed = (word if word[0] in '"@' or word in shapes else f'"{word}"' for word in words)
        text = f"near {' | '.join(listed)}"
    source = f"{keyword} {text}"
    context: syntax.ContextLine = TreeBuilder(Place(file, line, 1, source), [source]).read(
        "context"
    )
    context = with_names_hidden(context, hidden)
    return syntax.transformed(context, lambda node: _with_bare_words(node, shapes))


def _with_bare_words(node: Any, shapes: frozenset[str]) -> Any:
    """In a cell, a name that is no class or pattern is a word, unless it looks like a class."""
    match node:
        case syntax.Literal(text):
            return syntax.AnyOf((text,))
        case syntax.Reference(name) if name.text not in shapes:
            return node if re.match("[A-Z][a-z]", name.text) else syntax.AnyOf((name,))
        case syntax.Choice(options):  # one list of words is much cheaper than many alternatives
            words: list[Name] = []
            for option in options:
                match option:
                    case syntax.Option(syntax.Sequence((syntax.AnyOf(more),)), None):
                        words += more
                    case _:
                        return node
            return syntax.Choice(
                (syntax.Option(syntax.Sequence((syntax.AnyOf((*words,)),)), None),)
            )
    return node
