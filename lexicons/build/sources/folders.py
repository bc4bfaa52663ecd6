"""Where the installed dictionaries and the parallel corpora are."""

from dataclasses import dataclass
from pathlib import Path

from .bitext import ParallelCorpus

CORPORA = {"en": ["kftt.train"], "fr": ["tatoeba.train", "manuals.train", "ntrex.dev"]}
WORDNET_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


@dataclass(frozen=True)
class SourceFolders:
    """The three folders that a build reads, and the path of each source inside them."""

    nltk_data: Path
    corpora: Path
    share: Path = Path("/usr/share")

    @property
    def freedict(self) -> Path:
        return self.share / "dictd"

    @property
    def edict(self) -> Path:
        return self.share / "edict/edict"

    @property
    def enamdict(self) -> Path:
        return self.share / "edict/enamdict"

    @property
    def cldr(self) -> Path:
        return self.share / "unicode/cldr/common"

    @property
    def french_spelling(self) -> Path:
        return self.share / "hunspell/fr.dic"

    @property
    def page_titles(self) -> Path:
        return self.corpora / "glossaries/wikidata.tsv"

    def english_wordnet(self, letter: str = "n") -> Path:
        """Return Princeton WordNet's index of one part of speech: n, v, a or r."""
        return self.nltk_data / f"corpora/wordnet/index.{WORDNET_FILES[letter]}"

    def wordnet(self, language: str) -> Path:
        """Return the wordnet of a language, given by its three-letter code."""
        return self.nltk_data / f"corpora/omw-1.4/{language}/wn-data-{language}.tab"

    def wiktionary(self, language: str) -> Path:
        """Return Wiktionary's words for WordNet's synsets in a language."""
        return self.nltk_data / f"corpora/extended_omw/wikt/wn-wikt-{language}.tab"

    def bitexts(self, language: str) -> list[ParallelCorpus]:
        """Read the corpora that translate Japanese into `en` or `fr`."""
        folder = self.corpora / f"ja-{language}"
        return [ParallelCorpus.read(folder / name, language) for name in CORPORA[language]]
