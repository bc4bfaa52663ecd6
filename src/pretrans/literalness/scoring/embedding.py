"""What the encoder says of each pair, through the cache: sentence vectors and matches of words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pretrans.literalness.arrays import Floats
from pretrans.literalness.models import hub
from pretrans.literalness.models.cache import ResultCache, cache_key
from pretrans.literalness.scoring.word_links import LINK, Links, match_words

if TYPE_CHECKING:
    from pretrans.literalness.models.encoder import TextEncoder

Pairs = Sequence[tuple[str, str]]
MATCHES, LINKS = "matches", "links"  # the two results that the cache holds for a pair


@dataclass(frozen=True)
class EmbeddedPairs:
    """Sentence vectors, and each word's cosine with the most similar token on the other side."""

    sources: Floats
    targets: Floats
    source_matches: list[Floats]
    target_matches: list[Floats]


class PairEmbedder:
    """Runs the encoder `name` on pairs. It is loaded only for what the cache does not hold."""

    def __init__(self, name: str, cache: ResultCache, arithmetic: str = "auto") -> None:
        self._name, self._cache, self._arithmetic = name, cache, arithmetic
        self._identity = f"{hub.identity(name)} {arithmetic}"

    @cached_property
    def _encoder(self) -> "TextEncoder":
        from pretrans.literalness.models.encoder import TextEncoder

        return TextEncoder(self._name, self._arithmetic)

    def embed(self, pairs: Pairs) -> EmbeddedPairs:
        """Return the sentence vectors of `pairs`, and how well their words are matched."""
        matches = [_unpack(value) for value in self._results(MATCHES, pairs)]
        return EmbeddedPairs(
            *self.vectors(pairs),
            [both[1 : 1 + int(both[0])] for both in matches],
            [both[1 + int(both[0]) :] for both in matches],
        )

    def links(self, pairs: Pairs) -> list[Links]:
        """Return, for each pair, the link of each source word to a target word."""
        return [np.frombuffer(value, LINK) for value in self._results(LINKS, pairs)]

    def vectors(self, pairs: Pairs) -> tuple[Floats, Floats]:
        """Return the sentence vectors of the sources and of the targets."""
        texts = [text for pair in pairs for text in pair]

        def compute(missing: list[int]) -> list[bytes]:
            encoded = self._encoder.encode([texts[at] for at in missing])
            return [_pack(one.sentence) for one in encoded]

        packed = self._cache.get_or_compute([self._key("sentence", t) for t in texts], compute)
        both = _unpack(b"".join(packed)).reshape(len(texts), -1)
        both /= np.linalg.norm(both, axis=1, keepdims=True)
        return both[::2], both[1::2]

    def _results(self, kind: str, pairs: Pairs) -> list[bytes]:
        keys = [self._key(kind, *pair) for pair in pairs]

        def compute(missing: list[int]) -> list[bytes]:
            results = self._encode([pairs[at] for at in missing])
            self._cache.put(results)
            return [results[keys[at]] for at in missing]

        return self._cache.get_or_compute(keys, compute)

    def _encode(self, pairs: Pairs) -> dict[bytes, bytes]:
        """All that any method needs, by cache key, so that the encoder sees a pair only once."""
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        encoded = dict(zip(texts, self._encoder.encode(texts), strict=True))
        results = {self._key("sentence", text): _pack(encoded[text].sentence) for text in texts}
        for source, target in pairs:
            forward, backward, links = match_words(encoded[source], encoded[target])
            matches = np.concatenate([[len(forward)], forward, backward])
            results[self._key(MATCHES, source, target)] = _pack(matches)
            results[self._key(LINKS, source, target)] = links.tobytes()
        return results

    def _key(self, kind: str, *texts: str) -> bytes:
        return cache_key(kind, self._identity, *texts)


def _pack(values: Floats) -> bytes:
    return bytes(values.astype("<f2"))


def _unpack(data: bytes) -> Floats:
    return np.frombuffer(data, "<f2").astype(np.float32)
