"""The share of the references' numbers, dates, names and words that a translation has too.

These read the target side alone and owe nothing to any pack, so no arm is judged by its own rules.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from importlib.resources import files

import regex

from pretrans.evaluation.metrics import Metric, Share
from pretrans.slots.target import numbers

BANDS = ((0, 0), (1, 4), (5, 19), (20, 99), (100, None))  # of occurrences in training
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
# A word has `inside` when it follows a word, a number or a comma, so it starts no sentence.
PLACED_WORD = regex.compile(rf"(?P<inside>(?<=[\p{{L}}\p{{N}},]['’]?\s?))?{WORD.pattern}")
MONTHS = {
    name.casefold(): number
    for row in files(__package__).joinpath("months.tsv").read_text("utf-8").splitlines()[1:]
    for number, name in enumerate(row.split("\t")[1:], 1)
}
DAY = r"(?P<day>[0-9]{1,2})(?:\p{L}{1,2}|\.)?"
LINK = r"\s+(?:\p{L}{2}\s+)?"  # room for a preposition
DATE = regex.compile(
    rf"\b(?:{DAY}{LINK}(?P<month>\L<months>)|(?P<month>\L<months>)(?:\s+{DAY}\b(?![.,:][0-9]))?)\b"
    rf"(?:,?{LINK}(?P<year>[0-9]{{3,4}})\b)?",
    regex.IGNORECASE,
    months=list(MONTHS),
)


def dates(line: str) -> list[tuple[int, int, int]]:
    """Return day, month and year (0 if absent) wherever a month's name has a day or a year."""
    return [
        (int(match["day"] or 0), MONTHS.get(match["month"].casefold(), 0), int(match["year"] or 0))
        for match in DATE.finditer(line)
        if match["day"] or match["year"]
    ]


def names_in(references: Iterable[str]) -> set[str]:
    """Return the words that have a capital inside a sentence more often than they lack one."""
    capital: Counter[str] = Counter()
    lower: Counter[str] = Counter()
    for line in references:
        for match in PLACED_WORD.finditer(line):
            if match[0][0].islower():
                lower[match[0]] += 1
            elif match[0][0].isupper() and match["inside"] is not None and len(match[0]) > 1:
                capital[match[0]] += 1
    return {word for word, count in capital.items() if count > lower[word.lower()]}


def words(line: str) -> list[str]:
    """Return the words of `line`, in lower case."""
    return list(WORD.findall(line.lower()))


def item_metrics(references: Sequence[str]) -> list[Metric]:
    """Return the metrics for the numbers, dates and names of these references."""
    names = names_in(references)
    return [
        _share("numbers", "those in digits", numbers, references),
        _share("dates", "day, month and year all right", dates, references),
        _share(
            "names",
            "capitalised words",
            lambda line: [word for word in WORD.findall(line) if word in names],
            references,
        ),
    ]


def frequency_metrics(references: Sequence[str], seen: Counter[str]) -> list[Metric]:
    """Return a metric for each band of frequency. `seen` counts the training targets' `words`."""

    def band(least: int, most: int | None) -> Metric:
        def items(line: str) -> list[str]:
            return [
                w for w in words(line) if least <= seen[w] and (most is None or seen[w] <= most)
            ]

        times = f"{least}+" if most is None else f"{least}–{most}" if most else "0"
        return _share(f"seen {times}", "words by count in training", items, references)

    return [band(least, most) for least, most in BANDS]


def _share(
    name: str, note: str, items: Callable[[str], Sequence[Hashable]], references: Sequence[str]
) -> Metric:
    def count(hypothesis: str, reference: str) -> tuple[int, int]:
        wanted = Counter(items(reference))
        return (wanted & Counter(items(hypothesis))).total() if wanted else 0, wanted.total()

    total = sum(len(items(reference)) for reference in references)
    return Share(f"% {name}", f"{note}; {total:,} in the references", count)
