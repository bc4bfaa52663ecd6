"""SentencePiece BPE, learnt from an arm's own training text."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import sentencepiece

from pretrans.errors import PretransError
from pretrans.experiment.settings import Vocabulary
from pretrans.experiment.store import Store
from pretrans.files.lines import read_lines

UNK, PAD, BOS, EOS = range(4)
MAX_PIECES = 1024  # of a sentence; the rest is not read


class Subwords:
    def __init__(self, path: str | Path) -> None:
        self.model = sentencepiece.SentencePieceProcessor(model_proto=Path(path).read_bytes())

    def pieces(self) -> list[str]:
        return [self.model.id_to_piece(number) for number in range(len(self.model))]

    def spelt_with(self, lines: Iterable[str]) -> list[int]:
        """The pieces that a text with the characters of these lines can have, and its end."""
        known = {"▁"}.union(chain.from_iterable(lines))
        spelt = (number for number, piece in enumerate(self.pieces()) if known.issuperset(piece))
        return sorted({UNK, EOS, *spelt})

    def cut(self, line: str) -> list[str]:
        return list(self.model.encode(line, out_type=str))

    def encode(self, line: str) -> list[int]:
        return list(self.model.encode(line)[:MAX_PIECES])

    def decode(self, ids: list[int]) -> str:
        return str(self.model.decode(ids))


def learn(store: Store, vocabulary: Vocabulary, source: Path, target: Path) -> tuple[Path, Path]:
    """The models of the two sides."""
    if vocabulary.shared:
        return (_learn(store, [source, target], vocabulary.shared),) * 2
    assert vocabulary.source and vocabulary.target
    return _learn(store, [source], vocabulary.source), _learn(store, [target], vocabulary.target)


def _learn(store: Store, texts: Sequence[Path], size: int) -> Path:
    def make(folder: Path) -> None:
        with (folder / "bpe.model").open("wb") as file:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=chain.from_iterable(map(read_lines, texts)),
                model_writer=file,
                model_type="bpe",
                vocab_size=size,
                hard_vocab_limit=False,
                character_coverage=1.0,  # the default loses œ
                normalization_rule_name="identity",  # the default rewrites no-break spaces
                split_digits=True,  # numbers are cut alike on both sides, and can be copied
                max_sentence_length=2**20,
                unk_id=UNK,
                pad_id=PAD,
                bos_id=BOS,
                eos_id=EOS,
                pad_piece="<blank>",
                num_threads=1,
                minloglevel=2,
            )

    try:
        return store.step("subwords", [texts, size], make) / "bpe.model"
    except RuntimeError as error:
        if needed := re.search(r"smaller than required_chars\. \d+ vs (\d+)", str(error)):
            raise PretransError(
                f"a vocabulary of {size} is too small: the characters of the training text"
                f" alone need {needed[1]} pieces"
            ) from None
        raise PretransError(f"SentencePiece cannot learn from the training text: {error}") from None
