"""Asking a pack's own rules which terms they can match."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.batch.parallel import in_batches, map_batches
from pretrans.engine.tokens import Event
from pretrans.lexicon.roles import readers, translating
from pretrans.pack.pack import Pack
from pretrans.program.levels import DEFAULT_LEVEL, rank
from pretrans.program.model import MAX_TERM_TOKENS, Rule

MAX_FRAMES = 12  # further ones, for a short term
SHORT = 2  # tokens: the tags of a longer term hardly depend on the words around it
MAX_EXAMPLE = 100  # characters of an example's span in which its term is looked for
BATCH = 8000  # terms
FAILED = ("refused", "declined")


class Frame(NamedTuple):
    """A sentence with a gap for a term, and the level at which its rule applies."""

    before: str
    after: str
    level: str

    @property
    def is_empty(self) -> bool:
        return not (self.before or self.after)


class TermProbe:
    """Tries terms that are in the lexicons of `pack`, at `level` or else at each rule's own.

    An analyser tags a word by its neighbours, so a term is put in the place of the word in the
    sentences that the rules give as examples, and is then tried alone.
    """

    def __init__(self, pack: Pack, level: str | None = None, jobs: int | None = 1) -> None:
        self._pack, self._jobs = pack, jobs
        self._rules = readers(pack.program)
        self._lexicons_of: dict[str, list[str]] = {}  # by the name of a rule
        for name, rules in self._rules.items():
            for rule in rules:
                self._lexicons_of.setdefault(rule.name, []).append(name)
        self._frames = {name: self._frames_of(name, level) for name in self._rules}

    @property
    def can_try(self) -> bool:
        """False if the analyser reads only text that comes with its analysis."""
        return self._pack.analyser.input_format is None

    def homes(
        self, terms: Iterable[str], among: Sequence[str], only_alone: bool = False
    ) -> dict[str, str]:
        """Return, for each folded term that can match, the lexicon `among` these that takes it."""
        for_all, for_short = self._frames_for(among)
        if only_alone:
            for_all, for_short = [frame for frame in for_all if frame.is_empty], []
        work = partial(self._try, among, for_all, for_short)
        found = map_batches(work, in_batches(terms, BATCH), self._jobs)
        return {term: home for batch in found for term, home in batch.items()}

    def matching(self, terms: Iterable[str], lexicon: str) -> set[str]:
        """Return the terms that the lexicon can match: all of them, where no trial can tell."""
        if lexicon not in self._rules or not self.can_try:  # only contexts look at it
            return set(terms)
        return set(self.homes(terms, [lexicon]))

    def parts_of_speech(self, words: list[str], lexicon: str) -> set[str]:
        """Return the parts of speech that `words` have where the lexicon's rules take them."""
        found = set[str]()
        own = [word for word in words if word in self._pack.lexicons[lexicon].rows]
        for before, after, level in self._frames[lexicon][:2]:
            lines = self._pack.events_of_lines([before + word + after for word in own], level)
            for word, (tokens, events) in zip(own, lines, strict=True):
                if lexicon in self._takers(word, len(before), events):
                    found.update(token.word.pos for token in tokens if token.text == word)
        return found

    def obstacles(self, terms: list[str], level: str = DEFAULT_LEVEL) -> dict[str, str]:
        """Return, in words for a linguist, why each of these terms does not match."""
        reasons = {}
        for batch in in_batches(terms, BATCH):
            lines = zip(
                self._pack.tokens_of_lines(batch),
                self._pack.events_of_lines(batch, level),
                strict=True,
            )
            for term, (tokens, (_, events)) in zip(batch, lines, strict=True):
                reading = " + ".join(f"{token.text} ({token.word.pos})" for token in tokens)
                acting = dict.fromkeys(e.rule.name for e in events if e.rule.verb != "split")
                rivals = f". The rules that act on it: {', '.join(acting)}" if acting else ""
                if other := next(self._takers(term, 0, events), None):
                    reasons[term] = f"the row in {other} takes it first"
                elif len(tokens) > MAX_TERM_TOKENS:
                    reasons[term] = f"it has more than {MAX_TERM_TOKENS} tokens"
                else:
                    reasons[term] = f"no rule takes it whole: it is read as {reading}{rivals}"
        return reasons

    def _try(
        self, among: Sequence[str], for_all: list[Frame], for_short: list[Frame], terms: list[str]
    ) -> dict[str, str]:
        homes = self._try_in(for_all, terms, among)
        rest = [term for term in terms if term not in homes]
        cuts = zip(rest, self._pack.tokens_of_lines(rest), strict=True)
        return homes | self._try_in(for_short, [t for t, cut in cuts if len(cut) <= SHORT], among)

    def _try_in(
        self, frames: list[Frame], terms: list[str], among: Sequence[str]
    ) -> dict[str, str]:
        homes = {}
        for before, after, level in frames:
            if not terms:
                break
            lines = self._pack.events_of_lines([before + term + after for term in terms], level)
            for term, (_, events) in zip(terms, lines, strict=True):
                for name in self._takers(term, len(before), events):
                    if name in among:
                        homes[term] = name
                        break
            terms = [term for term in terms if term not in homes]
        return homes

    def _takers(self, term: str, start: int, events: list[Event]) -> Iterator[str]:
        """Yield the lexicons whose row for the term at `start` some rule uses."""
        for event in events:
            if event.start <= start and start + len(term) <= event.end:
                row = event.outcome.row
                for name in self._lexicons_of.get(event.rule.name, ()):
                    # A rule that only marks or keeps may not say which row it matched.
                    for sense in self._pack.lexicons[name].senses(term):
                        if row in (None, sense.origin) and event.outcome.effect not in FAILED:
                            yield name

    def _frames_for(self, among: Sequence[str]) -> tuple[list[Frame], list[Frame]]:
        """Return the frames for every term, and the further ones for short terms.

        The first are each lexicon's first example, and the term alone.
        """
        own = [self._frames[name] for name in among]
        alone = [frame for frames in own for frame in frames if frame.is_empty]
        highest = sorted(alone, key=lambda frame: rank(frame.level))[-1:]
        for_all = dict.fromkeys([*(frames[0] for frames in own if frames), *highest])
        levels = {frame.level for frame in alone}
        others = [self._frames[name] for name in translating(self._pack.program)]
        in_turn = (f for group in (own, others) for row in zip_longest(*group) for f in row if f)
        more = dict.fromkeys(f for f in in_turn if f.level in levels and f not in for_all)
        return list(for_all), list(more)[:MAX_FRAMES]

    def _frames_of(self, name: str, level: str | None) -> list[Frame]:
        frames, alone = [], []
        for rule in self._rules[name]:
            own = level or rule.level
            if rule.applies_at(own):
                gaps = _gaps(rule, self._pack.lexicons[name].rows)
                frames += [Frame(before, after, own) for before, after in gaps]
                alone.append(Frame("", "", own))
        return list(dict.fromkeys(frames + alone))


def _gaps(rule: Rule, terms: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yield the text before and after the lexicon's term in each of a rule's examples."""
    for example in rule.examples:
        if not (example.never or example.todo):
            text = example.text
            start, end = example.span or (0, len(text))
            end = min(end, start + MAX_EXAMPLE)
            spans = [(a, b) for a in range(start, end) for b in range(end, a, -1)]
            known = [(a, b) for a, b in spans if fold(text[a:b]) in terms]
            first, last = max(known, key=lambda span: span[1] - span[0], default=(start, end))
            yield text[:first], text[last:]
