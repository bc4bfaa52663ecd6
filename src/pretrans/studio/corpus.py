"""The corpus that is open in the studio, and the copy kept of one chosen in the browser."""

import gc
import json
import shutil
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from tempfile import mkdtemp
from typing import IO, NamedTuple

from pretrans.batch.job import Job
from pretrans.batch.rewrite import rewrite_corpus
from pretrans.errors import PretransError
from pretrans.files.access import COMPRESSORS
from pretrans.files.corpus.options import CorpusOptions, format_by_suffix
from pretrans.files.corpus.reader import read_source_batches
from pretrans.pack.pack import Pack
from pretrans.workbench.corpus.analysed import AnalysedCorpus
from pretrans.workbench.corpus.lines import CorpusLine, read_corpus_batches

MAX_LINES = 1_000_000  # held in memory; a download still has every line
BILINGUAL = ("tmx", "xliff", "po", "tsv", "csv", "xlsx", "jsonl", "parquet")

_numbers = count(1)


class CorpusChoice(NamedTuple):
    """The files of a corpus, and how to read them."""

    source: Path
    reference: Path | None
    options: CorpusOptions


class Upload(NamedTuple):
    """A file that the user chose in the browser."""

    name: str
    content: IO[bytes]


class OpenCorpus:
    """The lines of a corpus in memory. Raises PretransError if its files cannot be read."""

    def __init__(self, choice: CorpusChoice, pack: Pack) -> None:
        self.choice, self.id = choice, next(_numbers)
        lines = _read(choice, pack)
        if not any(line.text.strip() for line in lines):
            raise PretransError("this file has no text in it.", choice.source)
        self.is_whole = len(lines) <= MAX_LINES
        self.analysed = AnalysedCorpus(lines[:MAX_LINES])
        self.lines = self.analysed.lines
        self.has_reference = any(line.reference for line in self.lines)
        # A text from CoNLL-U is a subclass of str that carries its analysis, which JSON drops.
        self._with_analysis = {str(t): t for _, t, _ in self.lines if type(t) is not str}
        gc.freeze()  # or each full collection would visit every line, and hold up a keystroke

    def as_read(self, text: str) -> str:
        """Return a text that came back from the page, with any analysis that the corpus gave it."""
        return self._with_analysis.get(text, text)

    def line(self, number: int, start: int, words: str) -> CorpusLine:
        """Return the text on a line of the file that has `words` at `start`.

        In a format such as TMX, one line of the file can hold several texts.
        """
        first = bisect_left(self.lines, number, key=lambda line: line.number)
        for index in range(first, len(self.lines)):
            if self.lines[index].text.startswith(words, start):
                return self.lines[index]
        return self.lines[first]

    def download_name(self, level: str) -> str:
        """Return a name for the pretranslated corpus, which is never compressed."""
        path = self.choice.source
        path = path.with_suffix("") if path.suffix.lower() in COMPRESSORS else path
        return f"{path.stem}.{level}{path.suffix}"

    def pretranslated(self, pack: Pack, level: str, format: str) -> Iterator[bytes]:
        """Yield the bytes that `pretrans apply` would write for the corpus."""
        source, _, options = self.choice
        batches = read_source_batches(source, options, pack.program.languages)
        for data, _ in rewrite_corpus(Job(pack, level, format, "replace"), batches, jobs=1):
            yield data


def _read(choice: CorpusChoice, pack: Pack) -> list[CorpusLine]:
    def lines(reference: Path | None) -> list[CorpusLine]:
        batches = read_corpus_batches(choice.source, reference, pack, choice.options)
        return list(islice(chain.from_iterable(batches), MAX_LINES + 1))

    if choice.reference is None and format_by_suffix(choice.source) in BILINGUAL:
        sources = lines(None)
        try:
            pairs = lines(choice.source)
        except PretransError:
            return sources  # it holds one language after all
        if len(pairs) != len(sources):
            return sources
        # Only the sources have the inline tags that the rules must leave in place.
        return [s._replace(reference=p.reference) for s, p in zip(sources, pairs, strict=True)]
    return lines(choice.reference)


class KeptCorpus:
    """The copy of a corpus that was chosen in the browser, which cannot tell where a file is."""

    def __init__(self, studio_folder: Path) -> None:
        self._studio_folder, self._folder = studio_folder, studio_folder / "corpus"

    def choice(self) -> CorpusChoice | None:
        """Return the kept corpus, if there is one."""
        return _choice_in(self._folder)

    def replace(
        self, source: Upload, reference: Upload | None, encoding: str | None, pack: Pack
    ) -> OpenCorpus:
        """Open these files and keep them. If they are refused, the corpus kept before stays."""
        trial = Path(mkdtemp(prefix="corpus-", dir=self._studio_folder))
        try:
            for side, upload in {"source": source, "reference": reference}.items():
                if upload:
                    (trial / side).mkdir()
                    with (trial / side / Path(upload.name).name).open("xb") as file:
                        shutil.copyfileobj(upload.content, file)
            (trial / "options.json").write_text(json.dumps({"encoding": encoding}), "utf-8")
            choice = _choice_in(trial)
            assert choice
            corpus = OpenCorpus(choice, pack)
            shutil.rmtree(self._folder, ignore_errors=True)
            trial.rename(self._folder)
        except PretransError as error:
            message = str(error)
            for side in ("source", "reference"):
                message = message.replace(str(trial / side / "_").removesuffix("_"), "")
            raise PretransError(message.replace("with --encoding", "under Encoding")) from None
        finally:
            shutil.rmtree(trial, ignore_errors=True)
        corpus.choice = self.choice() or choice
        return corpus


def _choice_in(folder: Path) -> CorpusChoice | None:
    source, reference = (next(folder.glob(f"{side}/*"), None) for side in ("source", "reference"))
    if source is None:
        return None
    encoding = json.loads((folder / "options.json").read_bytes())["encoding"]
    return CorpusChoice(source, reference, CorpusOptions(encoding=encoding))
