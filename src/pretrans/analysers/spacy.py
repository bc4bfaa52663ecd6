"""Any language for which spaCy has a trained pipeline."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pretrans.analysers.base import STARTERS, AnalyserChoice
from pretrans.analysers.emoji import cut_with_emoji_whole
from pretrans.analysers.sentences import Analysis, with_dependencies
from pretrans.analysers.universal import UniversalAnalyser, universal_word
from pretrans.analysers.word import Word
from pretrans.errors import PretransError, require_extra

if TYPE_CHECKING:
    from spacy.tokens import Doc

BATCH = 128  # texts; spaCy's memory grows with it
PLAIN_EMOJI = "👍"  # shown in place of a sequence: a pipeline takes an unknown sign for a noun
UNUSED_COMPONENTS = ["ner", "senter"]


class SpacyAnalyser(UniversalAnalyser):
    """`xpos` is spaCy's fine tag, and `deprel` its dependency label, in the model's own scheme."""

    summary = "a trained spaCy pipeline, with lemmas, morphology and dependencies"
    usage = 'analyser spacy "en_core_web_sm"'
    starter = STARTERS / "spacy"

    def __init__(self, choice: AnalyserChoice) -> None:
        super().__init__(choice)
        if len(choice.arguments) != 1:
            raise PretransError(f"name one trained pipeline, as in: {self.usage}")

    def open(self) -> None:
        require_extra("spacy", "spacy")
        import spacy

        folder = self._folder()
        try:
            self._pipeline = spacy.load(
                folder.name if (folder / "__init__.py").is_file() else folder,
                exclude=UNUSED_COMPONENTS,
            )
        except (OSError, ValueError, ImportError) as error:
            raise PretransError(f"spaCy cannot load this pipeline: {error}", folder) from None

    def files(self) -> list[Path]:
        return [self._folder() / "meta.json"]

    def _folder(self) -> Path:
        """Return the folder of a saved pipeline, or of the installed package that holds one."""
        name = self.choice.replacement or self.choice.arguments[0]
        folders = [Path(name) if self.choice.replacement else Path(self.choice.folder, name)]
        if name.isidentifier() and (package := find_spec(name)):
            folders += map(Path, package.submodule_search_locations or ())
        for folder in folders:
            if (folder / "meta.json").is_file():  # so that no other kind of package is imported
                return folder
        raise PretransError(
            f"the spaCy pipeline '{name}' is not installed. Run: python -m spacy download {name}"
        )

    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        return cut_with_emoji_whole(super().cut, texts, PLAIN_EMOJI)

    def describe(self, keys: list[str]) -> list[Word]:
        words = super().describe(keys)
        for index, key in enumerate(keys):
            if words[index].lemma == PLAIN_EMOJI:
                emoji = key.rpartition("\t")[0].strip()
                words[index] = words[index]._replace(lemma=emoji, base=emoji)
        return words

    def analyse(self, texts: list[str]) -> Iterator[Analysis]:
        plain_texts = [" ".join(text.split()) for text in texts]  # spare blanks would be tokens
        # Without a zone, spaCy keeps every word that it has ever met.
        with self._pipeline.memory_zone():
            documents = self._pipeline.pipe(plain_texts, batch_size=BATCH)
            analyses = [_analysis(document) for document in documents]
        return iter(analyses)


def _analysis(document: "Doc") -> Analysis:
    plain = [
        (t.text, universal_word(t.text, t.lemma_, t.pos_, t.tag_, str(t.morph), t.dep_.lower()))
        for t in document
    ]
    heads = [None if token.head.i == token.i else token.head.i for token in document]
    return list(zip([text for text, _ in plain], with_dependencies(plain, heads), strict=True))
