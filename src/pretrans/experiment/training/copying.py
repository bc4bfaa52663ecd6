"""Training pairs altered so that a model must copy words from its source to get them right."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

import regex

from pretrans.experiment.settings import Copying
from pretrans.slots.symbols import ERASE, JOIN

# Shorter words are mostly grammar, which no lexicon supplies. What follows JOIN is an ending.
WORD = regex.compile(rf"\b(?<!{JOIN})\p{{L}}[\p{{L}}\p{{M}}]{{2,}}\b")
# It ends with the space or apostrophe after it.
WORD_BEFORE = regex.compile(rf"(?r)[\p{{L}}\p{{M}}]*\X(?:{JOIN} )?")
INFLECTION = regex.compile(rf"{ERASE}*(?:{JOIN}\p{{L}}+)?")

WordContext = tuple[str, bool, str] | None


class Exercises:
    """Hints and swaps for training pairs, with the swapped words drawn from `targets`."""

    def __init__(self, copying: Copying, targets: Iterable[str]) -> None:
        self.copying = copying
        found: defaultdict[WordContext, set[str]] = defaultdict(set)
        for line in targets if copying.swaps else ():
            for word in WORD.finditer(line):
                found[self._place(word)].add(word[0])
        self.words = {place: sorted(words) for place, words in found.items()}

    def alter(self, source: str, target: str, random: Random) -> tuple[str, str]:
        """Return the pair, perhaps with a hint in its source or some words swapped."""
        if not (self.copying.hints or self.copying.swaps):
            return source, target
        words = list(WORD.finditer(target))
        if words and random.random() < self.copying.hints:
            tokens = source.split(" ")
            tokens.insert(random.randint(0, len(tokens)), random.choice(words)[0])
            source = " ".join(tokens)
        # A small corpus is soon known by heart. A word drawn at random cannot be.
        waiting, swapped = set(WORD.findall(source)), {}
        for word in words:
            if word[0] in waiting:
                waiting.remove(word[0])
                if random.random() < self.copying.swaps:
                    swapped[word[0]] = random.choice(self.words[self._place(word)])
        if swapped:
            source, target = (
                WORD.sub(lambda match: swapped.get(match[0], match[0]), side)
                for side in (source, target)
            )
        return source, target

    def _place(self, word: regex.Match[str]) -> WordContext:
        """Words that follow the same word mostly agree with it alike, in gender and number."""
        if not self.copying.swap_alike:
            return None
        before = WORD_BEFORE.match(word.string, endpos=word.start())
        marks = INFLECTION.match(word.string, word.end())
        return before[0].lower() if before else "", word[0][0].isupper(), marks[0] if marks else ""
