"""The English verbs, adjectives, adverbs and conjunctions that dictionaries offer for a word."""

from collections import defaultdict
from collections.abc import Container, Mapping

import regex

from ..content_words import Votes, WordClass
from ..sources import wordnet
from ..sources.edrdg import Dictionary, EdictEntry, without_notes
from ..sources.folders import SourceFolders
from ..witnesses import WITNESS

PHRASE = regex.compile(r"[a-z]+(?:[ -][a-z]+){0,2}")
PLACEHOLDER = regex.compile(r"\b(?:one|oneself|someone|something|etc)\b")
# These would translate no word well without what follows them.
LIGHT = frozenset({"be", "do", "have", "get", "make", "go", "take", "put", "give", "come", "set"})
SECOND = 0.5  # the weight of a word by which a wordnet seconds EDICT
MINOR = 0.3  # the weight of a word that can confirm a label, but not be chosen


class EnglishWords:
    """Candidates of one word class, from EDICT, the Japanese WordNet and Wiktionary."""

    def __init__(
        self,
        kind: WordClass,
        sources: SourceFolders,
        edict: Dictionary,
        entries: Mapping[str, EdictEntry],
    ) -> None:
        letter = kind.wordnet_letter
        self.kind, self.edict, self.entries = kind, edict, entries
        self.senses = wordnet.read_english_senses(sources.english_wordnet(letter))
        self.members = wordnet.synsets_by_word(self.senses)
        paths = {"wordnet": sources.wordnet("jpn"), "wiktionary": sources.wiktionary("jpn")}
        self.synsets = {
            name: wordnet.synsets_by_word(wordnet.read_members(path, letter))
            for name, path in paths.items()
        }

    def _fits(self, word: str) -> bool:
        if not PHRASE.fullmatch(word) or PLACEHOLDER.search(word) or word in LIGHT:
            return False
        return word in self.senses or self.kind.name == "conjunctions"

    def _forms(self, gloss: str) -> list[str]:
        """Return a gloss, or the verbs behind it, since EDICT glosses verbal nouns as nouns."""
        text = without_notes(gloss).removeprefix("to ")
        if self.kind.name != "suru-verbs":
            return [text]
        stem = regex.sub(r"(?:ing|ment|ation|ion|al|ance|ence|ure|y)(?= |$)", "{}", text, count=1)
        verbs = [stem.replace("{}", end) for end in ("e", "", "ate")]
        verbs += [text.replace("ication", "y"), regex.sub(r"(.)\1ing\b", r"\1", text)]
        return [next(filter(self._fits, [*verbs[1:2], *verbs, text]), text)]

    def votes(self, term: str) -> Votes:
        """Return each candidate for a term, with the weight that each dictionary gives it."""
        votes = defaultdict[str, dict[str, float]](dict)
        for entry in self.edict.get(term, []):
            for number, sense in enumerate(entry.senses):
                for rank, gloss in enumerate(sense.glosses):
                    for word in self._forms(gloss):
                        usable = entry is self.entries.get(term) and self._fits(word)
                        weight = 0.8**rank * 0.5**number if usable else 0
                        votes[word]["jmdict"] = max(weight, votes[word].get("jmdict", 0))
        for name, synsets in self.synsets.items():
            for synset in synsets.get(term, []):
                for word in filter(self._fits, self.members.get(synset, [])):
                    # A wordnet lists every synonym, so it only seconds EDICT, in a main sense.
                    is_main = synset in self.senses[word][:3]
                    seconds = is_main and votes[word].get("jmdict", 0) > WITNESS
                    votes[word][name] = max(SECOND if seconds else MINOR, votes[word].get(name, 0))
        return votes


def english_adverb(adjective: str, adverbs: Container[str]) -> str | None:
    """Return the adjective's adverb in -ly, if it is one of the known `adverbs`."""
    forms = (f"{adjective}ally", f"{adjective}ly", regex.sub("le$", "ly", adjective))
    return next((form for form in forms if form.endswith("ly") and form in adverbs), None)
