"""Tags, words and lemmas that rules test for and that no token ever has."""

from collections.abc import Iterable, Iterator
from functools import cache

from pretrans.analysers.normalise import fold
from pretrans.compiler import syntax
from pretrans.compiler.grammar import Grammar
from pretrans.engine.tokens import Token
from pretrans.errors import did_you_mean
from pretrans.workbench.checks.tree import Caution, all_parts, parts
from pretrans.workbench.packs.draft import PackDraft


def unknown_tags(draft: PackDraft) -> Iterator[Caution]:
    """Yield a warning for each tag that a rule tests and the analyser never gives."""
    fields = {column for lexicon in draft.pack.lexicons.values() for column in lexicon.columns}
    fields.update(name for rule in draft.program.rules for name, _ in rule.fields)
    known_values = draft.pack.analyser.known_values().items()
    tags = {feature: values for feature, values in known_values if feature not in fields}
    for test in all_parts(draft.grammar):
        if isinstance(test, syntax.TokenTest) and test.kind == "feature" and test.name.text in tags:
            known = tags[test.name.text]
            for value in test.values:
                if fold(value.text) not in known:
                    longer = sorted(tag for tag in known if tag.endswith(f"-{value.text}"))
                    hint = f" Write it in full: {'|'.join(longer)}" if longer else ""
                    message = f"the dictionary has no {test.name.text} '{value.text}'."
                    yield value.place, message + (hint or did_you_mean(value.text, known))


def unknown_words(draft: PackDraft) -> Iterator[Caution]:
    """Yield a warning for each text or lemma that must be one token's, and never is.

    A quoted word in a pattern matches however it is cut, but a test or a class looks at one token.
    """
    grammar, pack, owns = draft.grammar, draft.pack, draft.owns
    spelt, top = cache(pack.analyser.words_spelt), pack.levels[-1]
    examples = {e.text: fold(e.text) for rule in grammar.rules for e in rule.examples}

    @cache
    def tokens(text: str) -> list[Token]:
        steps = pack.steps(text, top)
        return [*pack.tokens(text, top), *(token for step in steps for token in step.tokens)]

    def made(text: str) -> Iterator[Token]:
        """Tokens that the pack's own joins, splits and marks may make of a text."""
        lines = [text, *(example for example, folded in examples.items() if text in folded)]
        return (token for line in lines for token in tokens(line))

    for feature, name in _one_token_words(grammar):
        text = fold(name.text)
        if not owns(name.place.file) or not text or (feature == "text" and len(text) == 1):
            continue
        if (words := spelt(text)) is None:  # the analyser cannot say
            continue
        if feature == "text":
            if not words and all(token.text != text for token in made(text)):
                cut = " ".join(token.text for token in pack.tokens(text))
                message = f"'{name.text}' is never one token: it is cut as {cut}."
                yield name.place, f'{message} In a pattern, "{name.text}" matches all of them.'
        elif all(fold(word.get(feature)) != text for word in words) and all(
            token.word.get(feature) != text for token in made(text)
        ):
            own = " ".join(token.word.get(feature) for token in pack.tokens(text))
            yield name.place, f"no word has the {feature} '{name.text}'. This word's own is {own}."


def _one_token_words(grammar: Grammar) -> Iterator[tuple[str, syntax.Name]]:
    """The texts and lemmas that must be those of one token, unless that token is a mark."""
    marks = {rule.mark.text for rule in grammar.rules if rule.mark}
    # A class that only `spelling` uses describes target words, which the analyser never sees.
    of_source = _classes(grammar, grammar.rules)
    of_target = _classes(grammar, [row for _, row in grammar.spelling]) - of_source
    shapes = [shape for name, shape in grammar.shapes.items() if name not in of_target]
    class_items = {
        option.body.items[0]
        for shape in shapes
        if isinstance(shape, syntax.Class)
        for option in shape.body.options
    }
    single = {item.name.text for item in class_items if isinstance(item, syntax.Lookup)}
    yield from (("text", item.text) for item in class_items if isinstance(item, syntax.Literal))
    otherwise_used, looseness = set(), grammar.looseness
    for part in parts([*grammar.rules, *shapes]):
        match part:
            case syntax.Lookup(name) if part not in class_items:
                otherwise_used.add(name.text)
            case syntax.Expression("index" | "list", name):
                otherwise_used.add(name.text)
            case syntax.Brackets(tests) if marks.isdisjoint(_classes(grammar, tests)):
                single.update(test.name.text for test in tests if test.kind == "member")
                for test in tests:
                    if test.kind == "feature" and test.name.text in ("text", "lemma", "base"):
                        yield from ((test.name.text, value) for value in test.values)
    for listed in single - otherwise_used:
        for table in grammar.tables.get(listed, ()) if not looseness.get(listed) else ():
            yield from (("text", key) for key, _ in table.rows)


def _classes(grammar: Grammar, trees: Iterable[object]) -> set[str]:
    """Return the classes and marks that these tests or rules ask for, directly or not."""
    names: set[str] = set()
    waiting: list[object] = list(trees)
    while waiting:
        for part in parts(waiting.pop()):
            match part:
                case syntax.Reference(name) | syntax.TokenTest("class", name, False):
                    if name.text not in names:
                        names.add(name.text)
                        waiting.append(grammar.shapes.get(name.text))
    return names
