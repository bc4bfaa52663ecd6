"""Where the installed dictionaries are."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sources:
    nltk_data: Path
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
    def english_wordnet(self) -> Path:
        return self.nltk_data / "corpora/wordnet/index.noun"

    def wordnet(self, language: str) -> Path:
        return self.nltk_data / f"corpora/omw-1.4/{language}/wn-data-{language}.tab"

    def wiktionary(self, language: str) -> Path:
        return self.nltk_data / f"corpora/extended_omw/wikt/wn-wikt-{language}.tab"
