"""The French verbs, adjectives, adverbs and conjunctions that dictionaries offer for a word."""

from collections import defaultdict
from collections.abc import Callable, Mapping

import regex

from ..content_words import Votes, WordClass
from ..sources.edrdg import EdictEntry
from ..sources.folders import SourceFolders
from . import routes
from .vocabulary import SpellingDictionary

# A verb may be reflexive. Any other phrase is left to labels.
WORD = regex.compile(r"(?:se |s')?(\p{Ll}+(?:-\p{Ll}+)?)")
GRAMMALECTE_TAGS = {"v": ("po:v",), "a": ("po:adj",), "r": ("po:adv", "po:cj")}
# These would translate no word well without what follows them.
LIGHT = frozenset({"être", "avoir", "faire", "mettre", "prendre", "donner", "aller", "rendre"})
# The weight of the wordnets is kept low: they list every synonym.
TRUST = {"jmdict": 1.3, "wikdict": 1.2, "wolf": 0.5, "wordnet": 0.5}


class FrenchWords:
    """Candidates of one word class, from every route between Japanese and French."""

    def __init__(
        self,
        kind: WordClass,
        sources: SourceFolders,
        entries: Mapping[str, EdictEntry],
        french: SpellingDictionary,
        english: Callable[[str], Votes],
    ) -> None:
        self.english = english
        self.from_english = {
            name: routes.english_to_french(sources, path, kind.wordnet_letter)
            for name, path in (("en", sources.wiktionary("fra")), ("wolf", sources.wordnet("fra")))
        }
        self.tags, self.french = GRAMMALECTE_TAGS[kind.wordnet_letter], french
        self.routes = routes.all_routes(sources, entries, kind.wordnet_letter)

    def _fits(self, gloss: str) -> bool:
        if not (match := WORD.fullmatch(gloss)) or gloss in LIGHT:
            return False
        return any(tag.startswith(self.tags) for tag in self.french.tags.get(match[1], ()))

    def votes(self, term: str) -> Votes:
        """Return each candidate for a term, with the weight that each route gives it."""
        votes = defaultdict[str, dict[str, float]](dict)
        for name, route in self.routes.items():
            for gloss, weight in route.get(term, {}).items():
                word = gloss.replace("’", "'")
                votes[word][name] = weight * TRUST.get(name, 1) if self._fits(word) else 0
        # Any sense of any English gloss may confirm a label, though it weighs nothing in a vote.
        for gloss in self.english(term):
            for name, route in self.from_english.items():
                for word in route.get(gloss, {}):
                    votes[word.replace("’", "'")].setdefault(name, 0)
        return votes


def french_adverb(adjective: str, feminine: str, french: SpellingDictionary) -> str | None:
    """Return the adjective's adverb in -ment, if the spelling dictionary has one."""
    forms = (f"{feminine}ment", f"{adjective}ment", regex.sub("nt$", "mment", adjective))
    known = (form for form in forms if "po:adv" in french.tags.get(form, ()))
    return next((form for form in known if form.endswith("ment")), None)
