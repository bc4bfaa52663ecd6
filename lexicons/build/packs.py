"""The build, stage by stage: from the sources to every lexicon of both packs."""

from collections.abc import Callable
from functools import cached_property

from wordfreq import get_frequency_dict, zipf_frequency

from .assemble import Lexicons, assemble, with_senses
from .content_words import (
    WORD_CLASSES,
    Votes,
    WordClass,
    adverbs_of,
    confirmed_senses,
    content_words,
    entries_of,
)
from .english.names import english_names
from .english.nouns import GlossEvidence, english_nouns
from .english.words import EnglishWords, english_adverb
from .french import routes
from .french.inflection import Inflections, with_forms
from .french.names import french_names
from .french.nouns import french_nouns
from .french.vocabulary import SpellingDictionary
from .french.words import FrenchWords, french_adverb
from .names import latin_names
from .readings import without_doubtful
from .sources import cldr, edrdg, titles, wordnet
from .sources.bitext import ParallelCorpus
from .sources.edrdg import Dictionary, EdictEntry
from .sources.folders import SourceFolders
from .tables import BuiltRow, read_labels, read_senses


def _currency(spelling: str) -> float:
    return float(zipf_frequency(spelling, "en") + zipf_frequency(spelling, "fr")) / 2


class LexiconBuild:
    """One run of the build. Each stage is computed when first needed, and kept."""

    def __init__(self, sources: SourceFolders) -> None:
        self.sources = sources

    @cached_property
    def edict(self) -> Dictionary:
        return edrdg.read(self.sources.edict)

    @cached_property
    def enamdict(self) -> Dictionary:
        return edrdg.read(self.sources.enamdict)

    @cached_property
    def corpora(self) -> dict[str, list[ParallelCorpus]]:
        return {language: self.sources.bitexts(language) for language in ("en", "fr")}

    @cached_property
    def noun_entries(self) -> dict[str, EdictEntry]:
        return edrdg.dominant_nouns(self.edict)

    @cached_property
    def ordinary_words(self) -> set[str]:
        """The terms that EDICT translates, in some sense, by a word that is no name."""
        glosses = ((term, edrdg.glosses(entries)) for term, entries in self.edict.items())
        return {term for term, found in glosses if any(text[:1].islower() for text in found)}

    @cached_property
    def word_entries(self) -> dict[str, dict[str, EdictEntry]]:
        return {kind.name: entries_of(kind, self.edict) for kind in WORD_CLASSES}

    @cached_property
    def latin_names(self) -> dict[str, BuiltRow]:
        spellings = titles.read_spellings(self.sources.page_titles)
        names = latin_names(self.enamdict, self.edict, _currency, spellings)
        return without_doubtful(names, self.enamdict, self.corpora["en"][0], _currency)

    @cached_property
    def vocabulary(self) -> SpellingDictionary:
        return SpellingDictionary(self.sources.french_spelling)

    @cached_property
    def french_names(self) -> dict[str, BuiltRow]:
        return french_names(self.sources, self.latin_names, self.vocabulary)

    @cached_property
    def french_nouns(self) -> dict[str, BuiltRow]:
        noun_routes = routes.all_routes(self.sources, self.noun_entries, "n")
        return french_nouns(self.noun_entries, noun_routes, self.vocabulary)

    @cached_property
    def english_nouns(self) -> dict[str, BuiltRow]:
        evidence = GlossEvidence(
            wordnet.read_english_senses(self.sources.english_wordnet()),
            self.enamdict,
            read_labels("fr-nouns"),
            routes.english_to_french(self.sources, self.sources.wordnet("fra")),
            self.corpora["en"][0],
        )
        entries = {term: e for term, e in self.noun_entries.items() if self._is_in_use(term, e)}
        return english_nouns(self.edict, entries, evidence)

    def _is_in_use(self, term: str, entry: EdictEntry) -> bool:
        """Whether a word is common, or occurs in a corpus or in wordfreq's list of words."""
        corpora = (corpus for found in self.corpora.values() for corpus in found)
        if entry.common or any(term in corpus.counts for corpus in corpora):
            return True
        return term in get_frequency_dict("ja") or term in self.french_nouns

    @cached_property
    def votes(self) -> dict[tuple[str, str], Callable[[str], Votes]]:
        """What the dictionaries offer for a term, by target language and lexicon of C6."""
        found: dict[tuple[str, str], Callable[[str], Votes]] = {}
        for kind in WORD_CLASSES:
            entries = self.word_entries[kind.name]
            english = EnglishWords(kind, self.sources, self.edict, entries).votes
            french = FrenchWords(kind, self.sources, entries, self.vocabulary, english).votes
            found |= {("en", kind.name): english, ("fr", kind.name): french}
        return found

    def _content_words(self, language: str, kind: WordClass) -> dict[str, BuiltRow]:
        return content_words(
            kind,
            self.word_entries[kind.name],
            self.votes[language, kind.name],
            read_labels(f"{language}-{kind.name}"),
            self.corpora[language],
        )

    def _lexicons(
        self,
        language: str,
        nominal: dict[str, dict[str, BuiltRow]],
        adverb: Callable[[str], str | None],
    ) -> Lexicons:
        """Add C6's lexicons to those of C2 to C4, and give words their senses."""
        plain = nominal | {kind.name: self._content_words(language, kind) for kind in WORD_CLASSES}
        labelled = read_labels(f"{language}-adverbs")
        for term, row in adverbs_of(plain["adjectives"], adverb).items():
            if labelled.get(term, row.translation) == row.translation:
                plain["adverbs"].setdefault(term, row)
        senses = read_senses(language)
        for kind in WORD_CLASSES:
            votes, corpora = self.votes[language, kind.name], self.corpora[language]
            senses[kind.name] = confirmed_senses(kind, senses.get(kind.name, {}), votes, corpora)
        return with_senses(plain, senses)

    def ja_fr(self) -> Lexicons:
        """Return the lexicons of the Japanese-French pack."""
        genders, plurals = read_labels("fr-genders"), read_labels("fr-plurals")
        forms = Inflections(self.sources.french_spelling, genders, plurals)
        labels = read_labels("fr-names"), read_labels("fr-nouns")
        lexicons = self._lexicons(
            "fr",
            assemble(self.french_names, self.french_nouns, *labels, ordinary=self.ordinary_words),
            lambda word: french_adverb(word, forms.feminine(word), self.vocabulary),
        )
        return with_forms(
            lexicons, forms, read_labels("fr-countries"), read_labels("fr-qualifiers")
        )

    def ja_en(self) -> Lexicons:
        """Return the lexicons of the Japanese-English pack."""
        places = cldr.translations(self.sources.cldr, "ja", "en")
        french = read_labels("fr-names")
        names = english_names(self.latin_names, self.edict, self.enamdict, french, places)
        labels = read_labels("en-names"), read_labels("en-nouns")
        adverbs = wordnet.read_english_senses(self.sources.english_wordnet("r"))
        return self._lexicons(
            "en",
            assemble(names, self.english_nouns, *labels, french, self.ordinary_words),
            lambda word: english_adverb(word, adverbs),
        )
