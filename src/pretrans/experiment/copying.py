"""Training pairs altered so that a model must copy words from its source to get them right."""

from collections.abc import Iterable
from random import Random

import regex

from pretrans.experiment.settings import Copying

# Shorter words are mostly grammar, which no lexicon supplies.
WORD = regex.compile(r"\b\p{L}[\p{L}\p{M}]{2,}\b")


class Exercises:
    def __init__(self, copying: Copying, targets: Iterable[str]) -> None:
        self.copying = copying
        lines = targets if copying.swaps else ()
        self.words = sorted({word for line in lines for word in WORD.findall(line)})

    def alter(self, source: str, target: str, random: Random) -> tuple[str, str]:
        if self.copying == Copying() or not (words := WORD.findall(target)):
            return source, target
        if random.random() < self.copying.hints:
            tokens = source.split(" ")
            tokens.insert(random.randint(0, len(tokens)), random.choice(words))
            source = " ".join(tokens)
        # A small corpus is soon known by heart. A word drawn at random cannot be.
        present = set(WORD.findall(source))
        swapped = {
            word: random.choice(self.words)
            for word in dict.fromkeys(words)
            if word in present and random.random() < self.copying.swaps
        }
        if swapped:
            source, target = (
                WORD.sub(lambda match: swapped.get(match[0], match[0]), side)
                for side in (source, target)
            )
        return source, target
