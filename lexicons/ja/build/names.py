"""Chooses the Japanese names whose reading is sure."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from lexicons.ja.build.candidates import Candidates
from lexicons.ja.build.dictionaries import Entry, tag_in_sentence
from lexicons.ja.build.evidence import Sightings

CONFIRMED = 0.6  # the share of a name's lines in the corpus whose translation must spell it so
MAJORITY = 0.7  # the share of votes that makes one of several readings the usual one
ENOUGH = 3  # lines or people, below which disagreement says nothing
NUMERALS = "一二三四五六七八九十百千万"

Row = tuple[str, ...]


def _majority(votes: Counter[str]) -> str | None:
    ranked = sorted(votes, key=lambda spelt: (-votes[spelt], -len(spelt), spelt))
    # "Minamoto no Yoritomo" also counts for "Yoritomo Minamoto", which is thus no rival.
    rivals = [spelt for spelt in ranked[1:] if not set(spelt.split()) & set(ranked[0].split())]
    if ranked and votes[ranked[0]] >= MAJORITY * sum(votes[s] for s in [ranked[0], *rivals]):
        return ranked[0]
    return None


class Names:
    """The rows of each list of names. The last column of a row says what supports it."""

    def __init__(
        self,
        candidates: Candidates,
        seen: Mapping[tuple[str, str], Sightings],
        edict: Mapping[str, list[Entry]],
    ) -> None:
        self._candidates, self._seen, self._edict = candidates, seen, edict
        self._votes = candidates.votes()
        self.surnames = {row[0]: row for row in self._parts("姓", "any")}
        self.given_names = {row[0]: row for row in self._parts("名", "given")}

    def _sightings(self, term: str, position: str = "any") -> Sightings:
        return self._seen.get((term, position)) or Sightings()

    def _confirmed(self, term: str, position: str = "any") -> str | None:
        sightings = self._sightings(term, position)
        spellings = sightings.spellings
        with_no = Counter({s: n for s, n in spellings.items() if " no " in s})
        for spelt in (_majority(with_no), _majority(spellings)):
            if spelt and spellings[spelt] >= CONFIRMED * sightings.lines:
                return spelt
        return None

    def _is_common_word(self, term: str) -> bool:
        senses = self._edict.get(term, [])
        return any(gloss[0].islower() for entry in senses for gloss in entry.glosses[:1])

    def _parts(self, role: str, position: str) -> Iterator[Row]:
        """Surnames or given names: the corpus and ENAMDICT's people decide, or else UniDic."""
        tags = {"s"} if role == "姓" else {"g", "m", "f", "u"}
        for term, kinds in self._candidates.kinds.items():
            in_unidic = self._candidates.unidic.get((term, role), set())
            votes = self._votes.get((term, role), Counter())
            sightings = self._sightings(term, position)
            confirmed = self._confirmed(term, position)
            is_new = len(term) == 2 and not in_unidic and not votes
            is_place_or_surname = self._candidates.tags.get(term, set()) & {"p", "s"}
            if is_new and not is_place_or_surname and not sightings.lines:
                confirmed, sightings = self._confirmed(term), self._sightings(term)
            if not in_unidic and votes.total() < ENOUGH and term in self._edict and not confirmed:
                continue  # 皇后 and 大学 are parts of a name in ENAMDICT, but mostly words
            if not in_unidic and not votes:
                is_tagged = bool(tags & self._candidates.tags.get(term, set()))
                if not (confirmed and is_tagged and 1 < len(term) < 5) or self._is_common_word(
                    term
                ):
                    continue
            in_corpus = _majority(sightings.spellings) if len(term) > 1 else confirmed
            in_corpus = in_corpus if confirmed or sightings.spellings.total() >= ENOUGH else None
            among_people = _majority(votes) if votes.total() > 1 or len(kinds) == 1 else None
            if votes.total() >= ENOUGH and not among_people and not (role == "名" and confirmed):
                continue
            found = {"kftt": in_corpus, "jmnedict": among_people}
            if not any(found.values()) and len(in_unidic) == 1 and len(term) > 1:
                [only] = in_unidic
                is_disputed = (set(votes) | set(sightings.spellings)) - {only}
                found = {} if is_disputed else {"unidic": only}
            if len(spellings := set(filter(None, found.values()))) == 1:
                [spelt] = spellings
                if re.fullmatch(r"[A-Za-z']+", spelt):
                    yield term, spelt, "+".join(source for source in found if found[source])

    def whole_names(self) -> Iterator[Row]:
        """Names to match as they stand: term, spelling, kind and origin."""
        for term, kinds in self._candidates.kinds.items():
            spelt, origin = self._confirmed(term), "kftt"
            if not spelt and len(kinds) == 1 and self._sightings(term).lines < ENOUGH:
                [(only, kind)] = kinds.items()
                is_listed = term in self._candidates.tags and len(term) > 2
                if is_listed and kind in ("temple", "shrine", "emperor", "person"):
                    spelt, origin = only, "jmnedict"
            if spelt and len(term) > 1 and self._stands_alone(term, spelt, kinds[spelt]):
                kind = kinds[spelt]
                yield term, self._in_order(term, spelt) if kind == "person" else spelt, kind, origin

    def _in_order(self, term: str, spelt: str) -> str:
        """A name that the dictionaries hold as one word keeps its order: Murasaki Shikibu."""
        if " no " in spelt or (term not in self._edict and len(tag_in_sentence(term)) > 1):
            return spelt
        second, first = spelt.split()
        return first + second.lower() if term.startswith("後") else f"{first} {second}"

    def _stands_alone(self, term: str, spelt: str, kind: str) -> bool:
        """Whether a term is a name wherever it stands, and needs a row of its own."""
        for person in self._candidates.people.get(term, ()):
            parts = self.given_names.get(person.given), self.surnames.get(person.surname)
            if " ".join(row[1] for row in parts if row) == spelt:
                return not any("固有" in token.pos for token in tag_in_sentence(term))
        if kind == "temple" and (term, "姓") in self._candidates.unidic:
            return False  # 西園寺 is a family more often than a temple
        if kind == "person" and re.search("親王|皇[后子女]|天皇|[王命尊院宮]$", term):
            return False  # a title is no given name
        if kind != "other":
            return kind in ("temple", "province", "person") or not self._is_common_word(term)
        tokens = tag_in_sentence(term)
        if len(tokens) == 1 and ("固有" in tokens[0].pos or term in self._edict):
            return "固有" in tokens[0].pos
        if len(term) > 3 and len(tokens[-1].text) > 1 and self._is_common_word(tokens[-1].text):
            return False  # it is several words in English: 摂南大学, 阿弥陀如来
        # One chance meeting of two kanji proves little: 東新, 三内.
        is_rare = self._sightings(term).lines < 2 and len(term) == 2
        is_counted = re.fullmatch(f"[{NUMERALS}]+[^条]?", term)
        return not (is_rare or is_counted or self._is_common_word(term))
