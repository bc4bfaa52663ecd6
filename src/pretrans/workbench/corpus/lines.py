"""The lines of a corpus, each with its reference translation if there is one."""

import os
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from pretrans.batch.parallel import in_batches
from pretrans.engine.tokens import new_tuple
from pretrans.files.access import FilePath
from pretrans.files.corpus.options import CorpusOptions
from pretrans.files.corpus.reader import read_pairs, read_source_batches
from pretrans.pack.pack import Pack


class CorpusLine(NamedTuple):
    """One source text, with its translation if the corpus has a reference."""

    number: int  # in the corpus file, from 1
    text: str
    reference: str | None = None


def read_corpus_batches(
    corpus: FilePath | None, reference: FilePath | None, pack: Pack, options: CorpusOptions
) -> Iterator[list[CorpusLine]]:
    """Yield the lines of a corpus in any format, in batches. None is standard input.

    `reference` is a file with a translation of each line, or the corpus itself if that holds both
    languages. `pack` says which language is the source.
    """
    languages = pack.program.languages
    if reference is None:
        for batch in read_source_batches(corpus, options, languages):
            rows = zip(batch.lines, batch.texts, repeat(None))
            yield list(map(new_tuple, repeat(CorpusLine), rows))
        return
    holds_both = corpus is not None and os.path.samefile(corpus, reference)
    target = None if holds_both else reference
    pairs = read_pairs(corpus, target, options, languages, check=options.check)
    yield from in_batches(CorpusLine(pair.line, pair.source, pair.target) for pair in pairs)
