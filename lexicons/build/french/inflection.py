"""The gender and plural of French nouns, and the feminine of adjectives, from Grammalecte."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import regex

from ..analysis import NAMES, NOUNS, VERBAL_NOUNS
from ..assemble import Lexicons
from ..tables import BuiltRow

# What follows one of these in a noun phrase does not agree with its head: chemins de fer.
LINK = regex.compile(r"(?:de|du|des|à|au|aux|en|pour|par|sans|avec|sur|sous|contre|entre|dans)$|d'")
# The dictionary lists a past participle under its verb, not as an adjective.
PARTICIPLE = regex.compile(r"\p{Ll}{2,}(?:ée?|ie?|ue?|ite?|ise)")
PRENOMINAL = frozenset(
    {"petit", "petite", "grand", "grande", "bon", "bonne", "mauvais", "mauvaise", "jeune", "beau"}
    | {"belle", "vieux", "vieille", "nouveau", "nouvelle", "ancien", "ancienne", "haut", "haute"}
    | {"premier", "première", "dernier", "dernière", "faux", "fausse", "gros", "grosse", "long"}
    | {"longue", "meilleur", "meilleure", "bas", "basse", "double", "fort", "forte", "second"}
    | {"nouvel", "vieil", "plein", "pleine", "court", "courte", "faible", "légère", "autre"}
    | {"deuxième", "extrême", "véritable", "même", "violent", "pure", "libre"}
)


class AffixRule(NamedTuple):
    """A line of a Hunspell affix file: how to make one form of a word."""

    removed: str
    added: str
    condition: regex.Pattern[str]
    tags: frozenset[str]


class WordForm(NamedTuple):
    """A word in the singular. Its gender is m, f, or empty if it may be either."""

    gender: str
    plural: str


def _suffixes(path: Path) -> dict[str, list[AffixRule]]:
    found = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("SFX") and " is:" in line:
            _, flag, removed, added, condition, *tags = line.split()
            ends = (part.split("/")[0].replace("0", "") for part in (removed, added))
            suffix = AffixRule(
                next(ends), next(ends), regex.compile(f"{condition}$"), frozenset(tags)
            )
            found[flag].append(suffix)
    return found


def _forms(word: str, tags: set[str], suffixes: list[AffixRule]) -> Iterator[tuple[str, WordForm]]:
    """Yield the masculine and the feminine of a dictionary entry, as far as it has them."""
    spelt = [
        (word.removesuffix(suffix.removed) + suffix.added, tags | suffix.tags)
        for suffix in suffixes
        if suffix.condition.search(word)
    ] or [(word, tags)]
    for tag, gender in (("is:mas", "m"), ("is:fem", "f"), ("is:epi", "")):
        own = [(text, found) for text, found in spelt if tag in found]
        plural = next((text for text, found in own if found & {"is:pl", "is:inv"}), "")
        if own:
            singular = next((text for text, found in own if "is:pl" not in found), plural)
            yield singular, WordForm(gender, plural)


class Inflections:
    """The forms of every noun and adjective in a Hunspell dictionary.

    `genders` settles the nouns that have both, by French noun (ombre) or by Japanese term (塔).
    Those that it does not list name people, and are given in the masculine.
    `irregular` has the plurals that the dictionary lists as words apart (yeux).
    """

    def __init__(
        self, path: Path, genders: Mapping[str, str], irregular: Mapping[str, str]
    ) -> None:
        self.genders, self.irregular = genders, irregular
        self.nouns = defaultdict[str, list[WordForm]](list)
        self.plurals = defaultdict[str, list[WordForm]](list)
        self.adjectives: dict[str, WordForm] = {}
        self.feminines: dict[str, str] = {}
        suffixes = _suffixes(path.with_suffix(".aff"))
        for line in path.read_text(encoding="utf-8").replace("’", "'").splitlines()[1:]:
            entry, *tags = line.split()
            word, _, flags = entry.partition("/")
            if "po:nom" not in tags and "po:adj" not in tags:
                continue
            for text, form in _forms(word, set(tags), suffixes.get(flags[:2], [])):
                if "po:nom" in tags:
                    self.nouns[text].append(form)
                    self.plurals[form.plural].append(form)
                if "po:adj" in tags:
                    self.adjectives[text] = form
                    self.adjectives.setdefault(form.plural, form)
                    if form.gender != "m":
                        self.feminines.setdefault(word, text)

    def _head(self, words: list[str]) -> int | None:
        """Find the noun of a phrase, which a short adjective may precede: petite fille."""
        if len(words) > 1 and words[0] in PRENOMINAL and self._noun(words[1]):
            return 1
        return 0 if self._noun(words[0]) else None

    def _noun(self, word: str) -> list[WordForm]:
        return self.nouns.get(word) or self.nouns.get(word.lower()) or self.plurals.get(word, [])

    def gender(self, term: str, phrase: str) -> str:
        """Return m or f for the French noun phrase that translates a term, or '' if unsure."""
        words = phrase.split()
        if (head := self._head(words)) is None:
            return self.genders.get(term) or self.genders.get(words[0], "")
        own = {form.gender for form in self._noun(words[head])}
        if len(own) == 1 and "" not in own:
            return own.pop()
        beside = [word for word in words[: head + 2] if word != words[head]]
        agreeing = (self.adjectives[word].gender for word in beside if word in self.adjectives)
        return self.genders.get(term) or next(agreeing, "") or self.genders.get(words[head], "m")

    def plural(self, phrase: str) -> str:
        """Return the plural of a French noun phrase, or '' if unsure."""
        words = phrase.split()
        if (head := self._head(words)) is None:
            return ""
        for index, word in enumerate(words):
            if LINK.match(word):
                break
            form = self._noun(word)[0] if index == head else self.adjectives.get(word)
            if word in self.irregular:
                form = WordForm("", self.irregular[word])
            if not form and PARTICIPLE.fullmatch(word):
                form = WordForm("", f"{word}s")
            if not form or not form.plural:
                return ""
            words[index] = word[0] + form.plural[1:] if word[0].isupper() else form.plural
        return " ".join(words)

    def feminine(self, adjective: str) -> str:
        """Return the feminine of an adjective, or '' if unsure. A phrase (en bois) has one form."""
        if LINK.match(adjective.split()[0]):
            return adjective
        prefix, hyphen, last = adjective.rpartition("-")
        if adjective not in self.feminines and last in self.feminines:
            return prefix + hyphen + self.feminines[last]  # nord-coréenne
        return self.feminines.get(adjective, "")


def with_forms(
    lexicons: Lexicons,
    forms: Inflections,
    countries: Mapping[str, str],
    qualifiers: Mapping[str, str],
) -> Lexicons:
    """Fill the columns that French needs.

    `countries` maps a country to its adjective, and `qualifiers` a noun to the adjective that
    stands for it before another noun: 経済 is économique in 経済政策.
    """
    adjectives = {NAMES: countries, NOUNS: qualifiers, VERBAL_NOUNS: qualifiers}

    def filled(lexicon: str, term: str, row: BuiltRow) -> BuiltRow:
        text = row.translation
        if lexicon in (NOUNS, VERBAL_NOUNS):
            row = row._replace(gender=forms.gender(term, text), plural=forms.plural(text))
        if adjective := adjectives.get(lexicon, {}).get(term):
            return row._replace(adjective=adjective, feminine=forms.feminine(adjective))
        return row._replace(feminine=forms.feminine(text)) if lexicon == "adjectives" else row

    return {
        name: [(term, filled(name, term, row)) for term, row in rows]
        for name, rows in lexicons.items()
    }
