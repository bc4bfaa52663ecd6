"""Chooses the compounds, set phrases and idioms of EDICT that mean more than their parts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lexicons.ja.build.dictionaries import KANJI, Entry, Morpheme, tag, tag_in_sentence

JAPANESE = re.compile(f"[{KANJI}ぁ-ゖァ-ヺー]{{2,12}}")
KATAKANA = "".join(map(chr, range(ord("ァ"), ord("ヺ") + 1)))
SUFFIXES = {"主義", "的", "化", "学", "炎", "性", "可能", "恐怖", "療法", "崇拝", "学者"}
# The prefixes that rules translate, and the English that shows them to have their usual meaning.
PREFIXES = {
    "反": "anti|counter", "抗": "anti", "非": "non|un|in|im|ir|il", "副": "vice|deputy|assistant",
    "半": "semi|half", "汎": "pan", "超": "ultra|super|hyper", "親": "pro", "再": "re",
    "多": "multi|poly",
}  # fmt: skip
# An idiom keeps its meaning with these particles too: 手も抜かない, 骨の折れる仕事.
OTHER_PARTICLES = {"を": "はも", "が": "はもの"}
# Rules translate a noun before these, though before no other single kanji.
LOOSE_SUFFIXES = (
    "中内外上下間後前時用側毎別製式型数名等達様界業層費料期系制策案率量額群説展版像領役票線跡"
)
SMALL_WORDS = {"to", "a", "an", "the", "of", "be", "one", "s", "in", "on", "up", "for", "with"}
FIGURATIVE = {"id", "yoji", "proverb"}  # EDICT's tags
SINGULAR = {"teeth": "tooth", "feet": "foot", "children": "child", "men": "man", "leaves": "leaf"}
# Frequent expressions whose nouns keep their meaning, though EDICT's glosses do not show it.
LITERAL = Path(__file__).with_name("literal-expressions.tsv")
STEM = 5  # letters that two English words must share to count as one: economy, economic


def _stems(glosses: Sequence[str]) -> set[str]:
    words = set(re.findall(r"[A-Za-z]+", " ".join(glosses))) - SMALL_WORDS
    return {SINGULAR.get(word, word).removesuffix("s")[:STEM] for word in words}


class Expressions:
    """Sorts EDICT's terms of several tokens into those to keep whole and the rest."""

    def __init__(self, edict: Mapping[str, list[Entry]]) -> None:
        self._edict = edict

    def _main_entry(self, term: str) -> Entry:
        return min(self._edict[term], key=lambda entry: "(P)" not in entry.text)

    def _usual_senses(self, word: str) -> set[str]:
        if word not in self._edict:
            return set()
        entry = self._main_entry(word)
        if word[0] in KATAKANA:  # a loanword is its English word, whichever sense names it
            return _stems(re.findall(r"\b[a-z]+", entry.text))
        return _stems(entry.glosses[:2])

    def _is_literal(self, entry: Entry, words: Sequence[str]) -> bool:
        """Whether the first gloss of a term names each of these words in its usual sense."""
        said = _stems(entry.glosses[:1])
        names_each = all(said & self._usual_senses(word) for word in words)
        return names_each and not entry.tags & FIGURATIVE

    def _is_always_literal(self, entry: Entry, words: Sequence[str]) -> bool:
        """Whether two glosses, or most, name these words, and no sense is called an idiom."""
        glosses = [gloss for gloss in entry.text.split("/") if gloss != "(P)"]
        known = [self._main_entry(word).glosses for word in words if word in self._edict]
        literal = sum(all(_stems([gloss]) & _stems(meant) for meant in known) for gloss in glosses)
        is_figurative = "(id)" in entry.text or bool(entry.tags & FIGURATIVE)
        is_named = literal > 1 or 2 * literal > len(glosses)
        return is_named and len(known) == len(words) and not is_figurative

    def _is_sum_of_parts(self, entry: Entry, tokens: Sequence[Morpheme]) -> bool:
        """Whether the first gloss says only what the nouns say: 経済成長, economic growth."""
        words = [token.text for token in tokens if token.text != "の"]
        if re.fullmatch(f"[{KANJI}]+", entry.term) and min(map(len, words)) > 1:
            # Two Sino-Japanese words seldom hide a third meaning, so any gloss may name them.
            said = _stems(entry.glosses)
            parts = [self._main_entry(word).glosses for word in words if word in self._edict]
            named = sum(bool(said & _stems(glosses)) for glosses in parts)
            return named == len(words) and not entry.tags & FIGURATIVE
        meant = {stem for word in words for stem in self._usual_senses(word)}
        return (
            self._is_literal(entry, words)
            and _stems(entry.glosses[:1]) <= meant
            and "-" not in entry.glosses[0]
            and not any("固有" in token.pos and token.text[0] in KATAKANA for token in tokens)
        )

    def _entries(self) -> Iterator[tuple[Entry, bool]]:
        """Yield each term's main entry, and whether it ends in a word that inflects."""
        literal = set(LITERAL.read_text(encoding="utf-8").split()[1:])
        for term in filter(JAPANESE.fullmatch, self._edict):
            if term in literal:
                continue
            entry = self._main_entry(term)
            yield entry, any(re.fullmatch(r"v[15kz].*|vs-[is]|adj-ix?", t) for t in entry.tags)

    def compounds(self) -> Iterator[tuple[str, str]]:
        """Yield term and kind: compound, phrase, affixed or false-prefix."""
        for entry, inflects in self._entries():
            if inflects or len(tokens := tag_in_sentence(entry.term)) == 1:
                continue
            first, last = tokens[0].text, tokens[-1].text
            if first in PREFIXES and len(tokens[1].text) > 1:
                means_it = re.search(rf"\b({PREFIXES[first]})", " ".join(entry.glosses))
                yield entry.term, "affixed" if means_it else "false-prefix"
            elif len(first) > 1 and SUFFIXES & {last, tokens[-2].text} - {first}:
                yield entry.term, "affixed"
            elif _free_nouns(tokens) and not self._is_sum_of_parts(entry, tokens):
                is_phrase = any(token.pos.startswith(("助", "動詞")) for token in tokens)
                if not re.fullmatch("[ぁ-ゖ]+", entry.term):
                    yield entry.term, "phrase" if is_phrase else "compound"

    def idioms(self) -> Iterator[str]:
        """Yield the figurative expressions that end in a verb or an adjective."""
        for entry, inflects in self._entries():
            tokens = tag(entry.term) if inflects else []
            words = _free_nouns(tokens)
            has_particle = any(token.pos.startswith("助詞") for token in tokens)
            if not words or not has_particle or self._is_always_literal(entry, words):
                continue
            if re.fullmatch(f"[{KANJI}]{{2,}}[がのはも](ある|有る|高い)", entry.term):
                continue  # 可能性がある: the noun keeps its meaning, however English puts it
            yield entry.term
            if len(tokens) == 3:
                for particle in OTHER_PARTICLES.get(tokens[1].text, ""):
                    yield tokens[0].text + particle + tokens[2].text


def _free_nouns(tokens: Sequence[Morpheme]) -> list[str]:
    """Return the nouns that rules could translate alone: those that no single kanji binds."""
    nominal = [token.pos.startswith(("名詞", "接")) for token in tokens] + [False]
    free = []
    for index, token in enumerate(tokens):
        if not token.pos.startswith("名詞") or re.fullmatch("[ぁ-ゖ]{1,2}", token.text):
            continue
        is_bound = len(token.text) == 1 and (nominal[index - 1] or nominal[index + 1])
        if is_bound and tokens[index - 1].text not in "おご御":
            continue
        follower = tokens[index + 1].text if nominal[index + 1] else ""
        if len(follower) != 1 or follower in LOOSE_SUFFIXES:
            free.append(token.text)
    return free
