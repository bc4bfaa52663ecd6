"""Tags, words and lemmas that rules test for and that no token ever has."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from pretrans.analysers.normalise import fold
from pretrans.compiler import syntax
from pretrans.compiler.assemble import Grammar
from pretrans.engine.tokens import Token
from pretrans.errors import did_you_mean
from pretrans.pack.pack import Pack
from pretrans.workbench.checks.dictionary import dictionary_of
from pretrans.workbench.checks.tree import Caution, all_parts, parts


def unknown_tags(grammar: Grammar, pack: Pack) -> Iterator[Caution]:
    tags = dictionary_of(pack).tags
    for test in all_parts(grammar):
        if isinstance(test, syntax.Test) and test.kind == "feature" and test.name.text in tags:
            known = tags[test.name.text]
            for value in test.values:
                if fold(value.text) not in known:
                    longer = sorted(tag for tag in known if tag.endswith(f"-{value.text}"))
                    hint = f" Write it in full: {'|'.join(longer)}" if longer else ""
                    message = f"the dictionary has no {test.name.text} '{value.text}'."
                    yield value.place, message + (hint or did_you_mean(value.text, known))


def unknown_words(grammar: Grammar, pack: Pack, owns: Callable[[str], bool]) -> Iterator[Caution]:
    """A quoted literal matches however it is cut, but a test or a class looks at one token."""
    lemmas = cache(dictionary_of(pack).lemmas)
    examples = [example.text for rule in grammar.rules for example in rule.examples]

    @cache
    def tokens(text: str) -> list[Token]:
        steps = pack.steps(text)
        return [*pack.tokens(text, "C4"), *(token for step in steps for token in step.tokens)]

    def made(text: str) -> Iterator[Token]:
        """Tokens that the pack's own joins, splits and marks may make of a text."""
        lines = [text, *(example for example in examples if text in fold(example))]
        return (token for line in lines for token in tokens(line))

    for feature, name in _one_token_words(grammar):
        text = fold(name.text)
        if not owns(name.place.file) or not text or (feature == "text" and len(text) == 1):
            continue
        if feature == "text":
            if not lemmas(text) and all(token.text != text for token in made(text)):
                cut = " ".join(token.text for token in pack.tokens(text))
                message = f"'{name.text}' is never one token: it is cut as {cut}."
                yield name.place, f'{message} In a pattern, "{name.text}" matches all of them.'
        elif text not in map(fold, lemmas(text)) and all(t.word.lemma != text for t in made(text)):
            own = " ".join(token.word.lemma for token in pack.tokens(text))
            yield name.place, f"no word has the lemma '{name.text}'. This word's own is {own}."


def _one_token_words(grammar: Grammar) -> Iterator[tuple[str, syntax.Name]]:
    """The texts and lemmas that must be those of one token, unless that token is a mark."""
    marks = {rule.mark.text for rule in grammar.rules if rule.mark}
    class_items = [
        option.body.items[0]
        for shape in grammar.shapes.values()
        if isinstance(shape, syntax.Class)
        for option in shape.body.options
    ]
    single = {item.name.text for item in class_items if isinstance(item, syntax.Lookup)}
    yield from (("text", item.text) for item in class_items if isinstance(item, syntax.Literal))
    otherwise_used = set()
    for part in all_parts(grammar):
        match part:
            case syntax.Lookup(name) if part not in class_items:
                otherwise_used.add(name.text)
            case syntax.Expression("index", name):
                otherwise_used.add(name.text)
            case syntax.Brackets(tests) if marks.isdisjoint(_classes(grammar, tests)):
                single.update(test.name.text for test in tests if test.kind == "member")
                for test in tests:
                    if test.kind == "feature" and test.name.text in ("text", "lemma"):
                        yield from ((test.name.text, value) for value in test.values)
    for listed in single - otherwise_used:
        for table in grammar.tables.get(listed, ()):
            yield from (("text", key) for key, _ in table.rows)


def _classes(grammar: Grammar, tests: Iterable[syntax.Test]) -> set[str]:
    """The classes and marks that these tests ask for, directly or not."""
    names: set[str] = set()
    waiting: list[object] = list(tests)
    while waiting:
        for part in parts(waiting.pop()):
            match part:
                case syntax.Reference(name) | syntax.Test("class", name, False):
                    if name.text not in names:
                        names.add(name.text)
                        waiting.append(grammar.shapes.get(name.text))
    return names
