"""Collects the readings that the dictionaries offer for each Japanese name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from lexicons.ja.build.dictionaries import KANJI, Entry, unidic_names
from lexicons.ja.build.romaji import loosely, romanise

IN_KANJI = re.compile(f"[{KANJI}](?:[{KANJI}ヶケノの]*[{KANJI}])?")
# Endings that stay in the name, after a hyphen: 東大寺 is Todai-ji. Each has its kind and readings.
HYPHENATED = {
    "神社": ("shrine", "じんじゃ"), "大社": ("shrine", "たいしゃ"), "神宮": ("shrine", "じんぐう"),
    "寺": ("temple", "じ でら"), "城": ("castle", "じょう"), "川": ("river", "がわ かわ"),
    "通": ("street", "どおり"), "院": ("other", "いん"), "堂": ("other", "どう"),
    "町": ("other", "ちょう まち"), "村": ("other", "むら"), "京": ("other", "きょう"),
    "郡": ("other", "ぐん"), "橋": ("other", "ばし はし"), "峠": ("other", "とうげ"),
}  # fmt: skip
# Endings that are translated: 比叡山 is Mt. Hiei.
TRANSLATED = {"天皇": ("emperor", "てんのう"), "山": ("mountain", "さん ざん やま")}
# Members of these ancient clans have "no" in their names: Minamoto no Yoritomo.
CLANS = {
    "源": "Minamoto", "平": "Taira", "藤原": "Fujiwara", "橘": "Tachibana", "紀": "Ki",
    "大伴": "Otomo", "蘇我": "Soga", "物部": "Mononobe", "菅原": "Sugawara", "大江": "Oe",
    "在原": "Ariwara", "清原": "Kiyohara", "安倍": "Abe", "阿倍": "Abe", "小野": "Ono",
    "中臣": "Nakatomi", "坂上": "Sakanoue", "高階": "Takashina", "賀茂": "Kamo", "伴": "Tomo",
}  # fmt: skip


class FullName(NamedTuple):
    """A person's name, cut in two, with the spelling of each part."""

    surname: str
    given: str
    surname_spelt: str
    given_spelt: str
    of_a_clan: bool

    @property
    def spelt(self) -> str:
        """The name as English and French write it."""
        if self.of_a_clan:
            return f"{self.surname_spelt} no {self.given_spelt}"
        return f"{self.given_spelt} {self.surname_spelt}"


class Candidates:
    """The possible spellings of each name, with what the dictionaries say of them."""

    def __init__(self, enamdict: Mapping[str, list[Entry]], edict: Mapping[str, list[Entry]]):
        self.kinds: dict[str, dict[str, str]] = defaultdict(dict)  # term -> spelling -> kind
        self.tags: dict[str, set[str]] = defaultdict(set)  # ENAMDICT's, such as s for a surname
        self.unidic: dict[tuple[str, str], set[str]] = defaultdict(set)  # (term, 姓 or 名)
        self.people: dict[str, list[FullName]] = defaultdict(list)
        self._readings: dict[str, set[str]] = defaultdict(set)
        entries = [e for term in enamdict if IN_KANJI.fullmatch(term) for e in enamdict[term]]
        for term, reading, pos in unidic_names():
            if spelt := self._add(term, reading):
                self.unidic[term, pos.rpartition("-")[2]].add(spelt)
        for entry in entries:
            self.tags[entry.term] |= entry.tags
            self._add(entry.term, entry.reading)
        for entry in entries:
            self._add_compound(entry)
        for term, senses in edict.items():
            for entry in senses:
                if "(former province" in entry.text and (spelt := romanise(term, entry.reading)):
                    self.kinds[term + "国"] = {spelt: "province"}

    def _add(self, term: str, reading: str) -> str | None:
        if spelt := romanise(term, reading):
            self.kinds[term].setdefault(spelt, "other")
            self._readings[term].add(reading)
        return spelt

    def _add_compound(self, entry: Entry) -> None:
        """Respell a name that has an ending, or that is a surname and a given name."""
        term, plain = entry.term, romanise(entry.term, entry.reading)
        respelt = [
            (spelt, kind) for spelt, kind in _with_ending(entry) if not self._is_surname(term)
        ]
        if not respelt and "h" in entry.tags and (person := self._cut(entry)):
            self.people[term].append(person)
            respelt = [(person.spelt, "person")]
        if respelt and plain:
            self.kinds[term].pop(plain, None)
            self.kinds[term].update(respelt[:1])

    def _is_surname(self, term: str) -> bool:
        return (term, "姓") in self.unidic and term[-1] not in "寺社宮"

    def _cut(self, entry: Entry) -> FullName | None:
        """Cut a person's name where the English gloss has a space."""
        words = set(re.findall(r"[a-z]+", loosely(entry.text)))
        for size in (2, 1, 3, 4):
            surname, given = entry.term[:size], entry.term[size:]
            for reading in sorted(self._readings.get(surname, ())):
                rest = entry.reading.removeprefix(reading)
                for of_a_clan in (False, True) if rest.startswith("の") else (False,):
                    if given and rest != entry.reading:
                        first = romanise(surname, reading)
                        second = romanise(given, rest[of_a_clan:])
                        if first and second and {loosely(first), loosely(second)} <= words:
                            return FullName(surname, given, first, second, of_a_clan)
        return None

    def add_clan_members(self, lines: Iterable[str]) -> None:
        """Offer "Clan no Given" for each clan that a known given name follows in these lines."""
        member = re.compile(f"({'|'.join(CLANS)})(?=([{KANJI}]{{1,4}}))")
        for clan, following in sorted({found for line in lines for found in member.findall(line)}):
            for size in range(1, len(following) + 1):
                given = following[:size]
                for spelt in [
                    s for s, kind in self.kinds.get(given, {}).items() if kind == "other"
                ]:
                    self.kinds[clan + given][f"{CLANS[clan]} no {spelt}"] = "person"

    def votes(self) -> dict[tuple[str, str], Counter[str]]:
        """Count the spellings of each surname (姓) and given name (名) among ENAMDICT's people."""
        votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for people in self.people.values():
            for person in people:
                votes[person.surname, "姓"][person.surname_spelt] += 1
                votes[person.given, "名"][person.given_spelt] += 1
        return dict(votes)


def _with_ending(entry: Entry) -> Iterator[tuple[str, str]]:
    for ending, (kind, readings) in (HYPHENATED | TRANSLATED).items():
        stem = entry.term.removesuffix(ending)
        shortest = 1 if kind in ("temple", "shrine", "emperor") else 2
        if stem == entry.term or len(stem) < shortest or ("h" in entry.tags) > (kind == "emperor"):
            continue
        for reading in filter(entry.reading.endswith, readings.split()):
            if spelt := romanise(stem, entry.reading.removesuffix(reading)):
                tail = f"-{romanise(ending, reading)}".lower() if ending in HYPHENATED else ""
                yield spelt + tail, kind
