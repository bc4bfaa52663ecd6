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
from pretrans.slots.symbols import RESERVED
from pretrans.slots.translator import MAX_PIECES

UNK, PAD, BOS, EOS = range(4)
BYTES = 256  # pieces, on top of the vocabulary's size, that spell any other character


class Subwords:
    """One side's SentencePiece model."""

    def __init__(self, path: str | Path) -> None:
        self.model = sentencepiece.SentencePieceProcessor(model_proto=Path(path).read_bytes())

    def pieces(self) -> list[str]:
        """Return every piece, in the order of their ids."""
        return [self.model.id_to_piece(number) for number in range(len(self.model))]

    def pieces_for(self, lines: Iterable[str]) -> list[int]:
        """Return the ids that a text with the characters of `lines` can have, and its end's."""
        known = {"▁"}.union(chain.from_iterable(lines))
        spelt = (number for number, piece in enumerate(self.pieces()) if known.issuperset(piece))
        as_bytes = chain.from_iterable(self.model.encode(sorted(known), num_threads=1))
        return sorted({UNK, EOS, *spelt, *as_bytes})

    def cut(self, line: str) -> list[str]:
        """Return the pieces of `line`."""
        return list(self.model.encode(line, out_type=str))

    def encode(self, line: str) -> list[int]:
        """Return the ids of as many of the pieces of `line` as a model reads."""
        return list(self.model.encode(line)[:MAX_PIECES])

    def decode(self, ids: list[int]) -> str:
        """Return the text of some pieces, as one line."""
        return " ".join(str(self.model.decode(ids)).splitlines())


def learn(store: Store, vocabulary: Vocabulary, source: Path, target: Path) -> tuple[Path, Path]:
    """Return the SentencePiece models of the two sides: the same one twice, if it is shared."""
    if vocabulary.shared:
        return (_learn(store, [source, target], vocabulary.shared),) * 2
    assert vocabulary.source and vocabulary.target
    return _learn(store, [source], vocabulary.source), _learn(store, [target], vocabulary.target)


def _learn(store: Store, texts: Sequence[Path], size: int) -> Path:
    def make(folder: Path) -> None:
        lines = chain.from_iterable(map(read_lines, texts))
        symbols = set(chain.from_iterable(map(RESERVED.findall, lines)))
        with (folder / "bpe.model").open("wb") as file:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=chain.from_iterable(map(read_lines, texts)),
                model_writer=file,
                model_type="bpe",
                vocab_size=size + BYTES,
                hard_vocab_limit=False,
                byte_fallback=True,  # no character is unknown; the rarest teach a model the bytes
                required_chars="".join(sorted(symbols)),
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
        return store.step("subwords", [texts, size, BYTES], make) / "bpe.model"
    except RuntimeError as error:
        if needed := re.search(r"smaller than required_chars\. \d+ vs (\d+)", str(error)):
            raise PretransError(
                f"a vocabulary of {size} is too small: the characters of the training text"
                f" alone need {int(needed[1]) - BYTES} pieces"
            ) from None
        raise PretransError(f"SentencePiece cannot learn from the training text: {error}") from None
