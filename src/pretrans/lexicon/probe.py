"""Asking a pack's own rules which terms they can match."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, islice

from pretrans.analysers.normalise import fold
from pretrans.engine.tokens import spell
from pretrans.files.access import FilePath
from pretrans.pack.pack import Pack
from pretrans.program.glossary import GLOSSARY, with_glossary
from pretrans.program.model import LEVELS, LOOKUP, MAX_TERM_TOKENS, Program, Rule
from pretrans.terms.store import Lexicon

Translations = Mapping[str, Mapping[str, str]]  # by lexicon, then by folded term
Frame = tuple[str, str]  # the text before and after a term

STAND_IN = "…"  # the translation of a term that is on trial
MAX_FRAMES = 12
BATCH = 500  # lines analysed at once


def pack_with(program: Program, lexicons: Translations, dictionary: FilePath | None) -> Pack:
    """A pack whose edits have the origin `lexicon:n` for that lexicon's nth term, from 0."""
    built = {
        name: Lexicon(
            [name], {term: f"{text}\t0\t{n}" for n, (term, text) in enumerate(rows.items())}
        )
        for name, rows in lexicons.items()
    }
    if GLOSSARY in built:
        program = with_glossary(program, max(map(len, lexicons[GLOSSARY]), default=1))
    return Pack(program, built, dictionary)


def translations_of(pack: Pack) -> dict[str, dict[str, str]]:
    return {
        name: {term: row[0] for term in lexicon.rows if (row := lexicon.find(term))}
        for name, lexicon in pack.lexicons.items()
    }


def readers(program: Program) -> dict[str, list[Rule]]:
    """For each lexicon, the rules that translate with it, or else any that match its terms."""
    found: dict[str, list[Rule]] = {}
    for pass_ in program.passes:
        for rule in pass_.rules:
            nodes = pass_.nodes[rule.bodies[0].exit : rule.bodies[0].stop]
            for name in dict.fromkeys(name for kind, name, _ in nodes if kind == LOOKUP):
                if name not in program.tables:
                    found.setdefault(name, []).append(rule)
    return {
        name: [rule for rule in rules if rule.verb == "rule"] or rules
        for name, rules in found.items()
    }


def translating(program: Program) -> list[str]:
    """The lexicons whose translations a rule writes, as opposed to mere lists of words."""
    rules = readers(program)
    return [name for name in program.lexicons if name in rules and rules[name][0].verb == "rule"]


class Probe:
    """Tries a term in the sentences that the rules give as examples, and then alone, because an
    analyser tags a word by its neighbours."""

    def __init__(self, program: Program, lexicons: Translations, dictionary: FilePath | None):
        self._pack, self._lexicons = pack_with(program, lexicons, dictionary), lexicons
        rules = readers(self._pack.program)
        self._read_by: dict[str, list[str]] = {}
        for name, each in rules.items():
            for rule in each:
                self._read_by.setdefault(rule.name, []).append(name)
        self._judged = set(rules)
        # The examples of rules that translate come first: they are the plainest sentences.
        ordered = sorted(rules, key=lambda name: rules[name][0].verb != "rule")
        frames = (frame for name in ordered for frame in _frames(rules[name], lexicons[name]))
        self._frames = [*[f for f in dict.fromkeys(frames) if any(f)][:MAX_FRAMES], ("", "")]

    def homes(self, terms: Iterable[str], among: Collection[str]) -> dict[str, str]:
        """For each folded term that can match, the first of these lexicons whose rule takes it."""
        found: dict[str, str] = {}
        (before, after), waiting = self._frames[0], iter(terms)
        while batch := list(islice(waiting, BATCH)):  # most terms need only this quick trial
            lines = self._pack.tokens_of_lines([before + t + after for t in batch], LEVELS[-1])
            for term, tokens in zip(batch, lines, strict=True):
                origins = {token.rewrite.origin for token in tokens if token.rewrite}
                quick = (name for name in among if self._origin(term, name) in origins)
                slow = (name for name in self._takers(term) if name in among)
                if home := next(chain(quick, slow), None):
                    found[term] = home
        return found

    def matching(self, terms: Iterable[str], lexicon: str) -> set[str]:
        """All of them where rules use the lexicon only in contexts, which no trial can show."""
        return set(self.homes(terms, [lexicon]) if lexicon in self._judged else terms)

    def _origin(self, term: str, lexicon: str) -> str | None:
        row = self._pack.lexicons[lexicon].find(term)
        return row and row[1]

    def _takers(self, term: str) -> Iterator[str]:
        for before, after in self._frames:
            for step in self._pack.steps(before + term + after, LEVELS[-1]):
                for start, end, rule, outcome in step.firings:
                    for name in self._read_by.get(rule.name, ()):
                        if outcome.effect == "refused" or not (own := self._origin(term, name)):
                            continue
                        # A rule that only marks or keeps does not say which row it matched.
                        says = (outcome.row or "").rpartition(":")[0] == name
                        if outcome.row == own if says else term in spell(step.tokens[start:end]):
                            yield name

    def obstacle(self, term: str) -> str:
        """Why a term does not match where it is, for a linguist."""
        if other := next(self._takers(term), None):
            return f"the row in {other} takes it first"
        tokens = self._pack.tokens(term)
        if len(tokens) > MAX_TERM_TOKENS:
            return f"it has more than {MAX_TERM_TOKENS} tokens"
        fired = (f.rule for step in self._pack.steps(term) for f in step.firings)
        rules = list(dict.fromkeys(rule.name for rule in fired if rule.verb != "split"))
        reading = " + ".join(f"{token.text} ({token.word.pos})" for token in tokens)
        rivals = f". The rules that act on it: {', '.join(rules)}" if rules else ""
        return f"no rule takes it whole: it is read as {reading}{rivals}"


def _frames(rules: list[Rule], terms: Mapping[str, str]) -> Iterator[Frame]:
    """What surrounds the lexicon's term in each example."""
    for rule in rules:
        for example in rule.examples:
            if not (example.never or example.todo):
                text = example.text
                start, end = example.span or (0, len(text))
                end = min(end, start + 100)
                spans = [(a, b) for a in range(start, end) for b in range(end, a, -1)]
                known = [(a, b) for a, b in spans if fold(text[a:b]) in terms]
                a, b = max(known, key=lambda span: span[1] - span[0], default=(start, end))
                yield text[:a], text[b:]
