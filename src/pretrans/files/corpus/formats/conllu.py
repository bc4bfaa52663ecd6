"""CoNLL-U: each sentence is a text that carries its analysis, and is written as one line."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from pretrans.files.conllu import read_sentences
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import Batch, as_lines
from pretrans.files.lines import read_batches

BATCH_SENTENCES = 500


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the sentences."""
    return sentence_batches(read_batches(corpus.path, corpus.options.encoding), corpus)


def sentence_batches(lines: Iterable[list[str]], corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the sentences in batches of lines that are already being read."""
    sentences = read_sentences(chain.from_iterable(lines), corpus.path)
    while batch := list(islice(sentences, BATCH_SENTENCES)):
        yield Batch([*batch], [sentence.line for sentence in batch], as_lines)
