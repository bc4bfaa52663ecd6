"""Plain text: one text on each line."""

from collections.abc import Iterator
from itertools import chain

from pretrans.errors import PretransError
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import Batch, as_lines
from pretrans.files.corpus.recognise import SAMPLE_LINES, is_conllu, other_format
from pretrans.files.lines import read_batches


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the lines. Unless the user said that it is text, what plainly is not is refused."""
    source = read_batches(corpus.path, corpus.options.encoding)
    sample: list[str] = []
    count = 0
    for lines in source:
        if lines and corpus.options.format is None and len(sample) < SAMPLE_LINES:
            sample += lines[:SAMPLE_LINES]
            if not count and is_conllu(sample):
                from pretrans.files.corpus.formats.conllu import sentence_batches

                yield from sentence_batches(chain([lines], source), corpus)
                return
            if message := other_format(sample, corpus.source_language):
                raise PretransError(message, corpus.name)
        yield Batch(lines, range(count + 1, count + 1 + len(lines)), as_lines)
        count += len(lines)
