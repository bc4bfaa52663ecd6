"""What the encoder says of each pair: two sentence vectors, and how well each word is matched."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pretrans.literalness import hub
from pretrans.literalness.arrays import Floats, Positions
from pretrans.literalness.cache import Cache, key

if TYPE_CHECKING:
    from pretrans.literalness.encoder import Encoded, Encoder

Pair = tuple[str, str]


@dataclass(frozen=True)
class Embedded:
    """Some pairs. A word's match is the cosine with the likest token on the other side."""

    sources: Floats
    targets: Floats
    source_matches: list[Floats]
    target_matches: list[Floats]


class Embedder:
    """Asks the cache first, and loads the encoder only for what is not there."""

    def __init__(self, name: str, cache: Cache, arithmetic: str = "auto") -> None:
        self._name, self._cache, self._arithmetic = name, cache, arithmetic
        self._identity = f"{hub.identity(name)} {arithmetic}"

    @cached_property
    def _encoder(self) -> "Encoder":
        from pretrans.literalness.encoder import Encoder

        return Encoder(self._name, self._arithmetic)

    def embed(self, pairs: Sequence[Pair]) -> Embedded:
        def compute(missing: list[int]) -> list[bytes]:
            texts = list(dict.fromkeys(text for at in missing for text in pairs[at]))
            encoded = dict(zip(texts, self._encoder.encode(texts), strict=True))
            self._cache.put({self._key(text): _pack(one.sentence) for text, one in encoded.items()})
            return [_match(encoded[pairs[at][0]], encoded[pairs[at][1]]) for at in missing]

        keys = [key("matches", self._identity, *pair) for pair in pairs]
        matches = [_unpack(value) for value in self._cache.fill(keys, compute)]
        return Embedded(
            *self.vectors(pairs),
            [both[1 : 1 + int(both[0])] for both in matches],
            [both[1 + int(both[0]) :] for both in matches],
        )

    def vectors(self, pairs: Sequence[Pair]) -> tuple[Floats, Floats]:
        """The sentence vectors of the sources and of the targets."""
        texts = [text for pair in pairs for text in pair]

        def compute(missing: list[int]) -> list[bytes]:
            encoded = self._encoder.encode([texts[at] for at in missing])
            return [_pack(one.sentence) for one in encoded]

        packed = self._cache.fill([self._key(text) for text in texts], compute)
        both = _unpack(b"".join(packed)).reshape(len(texts), -1)
        both /= np.linalg.norm(both, axis=1, keepdims=True)
        return both[::2], both[1::2]

    def _key(self, text: str) -> bytes:
        return key("sentence", self._identity, text)


def _match(source: "Encoded", target: "Encoded") -> bytes:
    """The number of source words, their matches, and the target words' matches."""
    rows, columns = source.words >= 0, target.words >= 0
    cosines = source.similarities(target)[rows][:, columns]
    forward = _by_word(cosines.max(axis=1, initial=0), source.words[rows])
    backward = _by_word(cosines.max(axis=0, initial=0), target.words[columns])
    return _pack(np.concatenate([[len(forward)], forward, backward]))


def _by_word(values: Floats, words: Positions) -> Floats:
    sizes = np.bincount(words)
    return (np.bincount(words, values)[sizes > 0] / sizes[sizes > 0]).astype(np.float32)


def _pack(values: Floats) -> bytes:
    return bytes(values.astype("<f2"))


def _unpack(data: bytes) -> Floats:
    return np.frombuffer(data, "<f2").astype(np.float32)
