"""Which edits go into slots and which stay in plain sight, as learnt from a training corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Self

from pretrans.files.configuration import Between, Proportion
from pretrans.slots.parts import UNTOUCHED, Part
from pretrans.slots.symbols import ENDING, LABELS, RESERVED, SYMBOLS, Kind, kind_of_text
from pretrans.slots.target import NUMBER, TargetLine, keys_of

RULE_WEIGHT = 2  # a rule's record counts as this many uses of each translation that it writes
RELIABLE_SHARE = 0.5  # see `Policy.reliable_words`
LEAST_PRACTICE = 10  # uses that a symbol needs in training for a model to learn it
TAIL = 2  # the letters at the end of a word that decide which endings it can take
LONG_NUMBER = 5  # digits; shorter numbers, years among them, are not grouped


@dataclass(frozen=True)
class SlotSettings:
    """What to hide."""

    kinds: tuple[Kind, ...] = tuple(SYMBOLS)
    rare: Annotated[int, Between(0, 10**9)] = 20
    """A word is rare if the training targets have it fewer times than this."""
    agreement: Proportion = 0.3
    """A translation stays in plain sight unless the targets have it in this share of its uses."""
    whole_edits: bool = False
    """Hide a date or a full name in one slot, and not word by word."""
    practice: Proportion = 0.0
    """The share of frequent words that training hides too, so that slots get more practice."""
    labels: bool = True
    """A symbol before each slot in the source tells the model which rule wrote the hidden word."""
    respell: bool = True
    """Training targets spell the words that stay in sight as the source does, with marks."""


@dataclass
class TargetCounts:
    """What the targets of a corpus say about the edits of its sources."""

    words: Counter[str] = field(default_factory=Counter)
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By rule and translation."""
    agreements: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The uses in which the target has the translation."""
    long_numbers: Counter[str] = field(default_factory=Counter)
    """By rule. They are not among the `uses`."""
    endings: set[tuple[str, str]] = field(default_factory=set)
    """Each translation that a target has with an ending, and that ending."""
    separators: Counter[str] = field(default_factory=Counter)
    """What stands between the thousands of long numbers."""

    def add_pair(self, parts: Iterable[Part], target: str) -> None:
        """Count one training pair, whose source was cut by `hideable_parts`."""
        line = TargetLine(target)
        self.words.update(key for key in line.keys if not _is_long_number(key))
        for number in NUMBER.finditer(target):
            if len(number["whole"]) >= LONG_NUMBER + bool(number["gap"]):
                self.separators[number["gap"] or ""] += 1
        for part in parts:
            if not part.hideable:
                continue
            if _is_long_number(text := part.spelling):
                self.long_numbers[part.rule] += 1
            else:
                self.uses[part.rule, text] += 1
                places = list(line.find(text))
                self.agreements[part.rule, text] += bool(places)
                for _, end in places:
                    if ending := ENDING.match(target, end):
                        self.endings.add((text, ending[0]))

    def __iadd__(self, other: Self) -> Self:
        for name, counts in vars(other).items():
            getattr(self, name).update(counts)
        return self


@dataclass
class Policy:
    """The decision to hide or not, for any edit, including those that training never saw."""

    settings: SlotSettings
    frequent_words: set[str]
    weak_rules: set[str]
    """Rules, each with a kind of slot, whose rare translations the targets seldom agree with."""
    exceptions: dict[str, set[str]]
    """For each rule, the translations whose own record overturns the verdict on the rule."""
    thousands_separator: str
    trained_symbols: dict[Kind, int]
    """How many of each kind's symbols the training pairs use often enough to be learnt."""
    reliable_words: set[str] = field(default_factory=set)
    """The words that the target also has, in at least half of their uses in training sources."""
    endings: dict[str, str] = field(default_factory=dict)
    """By the last letters of a translation, the endings that the targets have after such words."""
    labels: dict[str, str] = field(default_factory=dict)
    """For each rule and kind of slot, its label. A kind alone gives the label for other rules."""

    @classmethod
    def learn(cls, settings: SlotSettings, counts: TargetCounts) -> Self:
        """Return the policy that `settings` give on the corpus that was counted."""
        frequent = {word for word, times in counts.words.items() if times >= settings.rare}
        separator = max(sorted(counts.separators), key=counts.separators.__getitem__, default="")
        every_symbol = {kind: len(symbols) for kind, symbols in SYMBOLS.items()}
        policy = cls(settings, frequent, set(), {}, separator, every_symbol, _reliable(counts))
        policy.endings = _endings(counts)
        rare = [(rule, text) for rule, text in counts.uses if policy.is_rare(text)]
        uses, agreements = Counter[str](), Counter[str]()
        for rule, text in rare:
            uses[_group(rule, text)] += counts.uses[rule, text]
            agreements[_group(rule, text)] += counts.agreements[rule, text]
        shares = {group: agreements[group] / uses[group] for group in uses}
        shares.setdefault(f"{UNTOUCHED} words", 0.0)  # copying a word as it is needs evidence
        policy.weak_rules = {group for group in shares if shares[group] < settings.agreement}
        for rule, text in rare:
            expected = RULE_WEIGHT * shares[_group(rule, text)]
            share = (counts.agreements[rule, text] + expected) / (
                counts.uses[rule, text] + RULE_WEIGHT
            )
            if (share < settings.agreement) != (_group(rule, text) in policy.weak_rules):
                policy.exceptions.setdefault(rule, set()).add(text)
        if settings.labels:
            hidden = Counter[tuple[str, Kind]]()
            hidden.update({(rule, "numbers"): n for rule, n in counts.long_numbers.items()})
            for rule, text in rare:
                hidden[rule, kind_of_text(text)] += counts.agreements[rule, text]
            policy.labels = _labels(hidden)
        return policy

    def hides(self, part: Part) -> bool:
        """Return whether a hideable part goes into a slot."""
        text = part.spelling
        if part.glossary:
            return True
        if kind_of_text(text) not in self.settings.kinds or RESERVED.search(text):
            return False
        if _is_long_number(text):
            return True
        weak_rule = _group(part.rule, text) in self.weak_rules
        return self.is_rare(text) and weak_rule == (text in self.exceptions.get(part.rule, ()))

    def is_rare(self, text: str) -> bool:
        """Return whether `text` has a word that the training targets seldom have, or is a digit.

        However frequent the digits are, a small model writes one for another.
        """
        known = not text.isdigit() and self.frequent_words.issuperset(keys_of(text))
        return self.settings.rare > 0 and not known

    def label_of(self, part: Part) -> str:
        """Return the symbol, or "", that stands before the hidden `part` in a source."""
        text = part.spelling
        return self.labels.get(_group(part.rule, text)) or self.labels.get(kind_of_text(text), "")

    def endings_of(self, text: str) -> str:
        """Return the endings that the hidden `text` can take, as a `Slot` lists them."""
        return self.endings.get(_tail(text), "") if kind_of_text(text) == "words" else ""

    def spelling(self, part: Part) -> str:
        """Return what a slot puts back for `part`: a long number is grouped as the targets do."""
        text = part.spelling
        if text.isascii() and text.isdigit() and LONG_NUMBER <= len(text) < 25 and text[0] != "0":
            return (
                text if part.glossary else f"{int(text):,}".replace(",", self.thousands_separator)
            )
        return text


def _reliable(counts: TargetCounts) -> set[str]:
    uses, agreements = Counter[str](), Counter[str]()
    for (rule, text), times in counts.uses.items():
        uses[text] += times
        agreements[text] += counts.agreements[rule, text]
    return {text for text in uses if agreements[text] >= RELIABLE_SHARE * uses[text]}


def _labels(hidden: Counter[tuple[str, Kind]]) -> dict[str, str]:
    """A rule with little or no practice, as a glossary, borrows its kind's commonest label."""
    labels: dict[str, str] = {}
    commonest_first = sorted(hidden, key=lambda group: (-hidden[group], group))
    for (rule, kind), label in zip(commonest_first, LABELS, strict=False):
        if hidden[rule, kind] >= LEAST_PRACTICE:
            labels[f"{rule} {kind}"] = label
            labels.setdefault(kind, label)
    return labels


def _endings(counts: TargetCounts) -> dict[str, str]:
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, ending in sorted(counts.endings):
        if kind_of_text(text) == "words":
            found[_tail(text)][ending] += 1
    return {tail: " ".join(dict(each.most_common())) for tail, each in found.items()}


def _tail(text: str) -> str:
    return text[-TAIL:].lower()


def _group(rule: str, text: str) -> str:
    return f"{rule} {kind_of_text(text)}"


def _is_long_number(text: str) -> bool:
    """A single digit is often spelt out in the target, so it is judged as a word is."""
    return sum(map(str.isdigit, text)) > 1
