"""Measure how often a glossary term that training never saw comes out of `pretrans translate`.

python eval/unseen_terms.py MODEL TRAIN.ja TRAIN.en TEST.ja

TRAIN is the raw text that the model trained on. The terms are nouns of TEST that it lacks, each
from a sentence of its own. Each gets an invented translation, which the model cannot know or guess.
"""

import random
import sys
import tempfile
from pathlib import Path

import MeCab

from pretrans.files.lines import read_lines
from pretrans.slots.translator import Translator

TERMS = 200
SYLLABLES = [consonant + vowel for consonant in "bdflprvx" for vowel in "aeiou"]


def unseen_nouns(sentences: list[str], training: str, order: random.Random) -> dict[str, str]:
    """Return up to TERMS nouns that `training` lacks, each with a sentence that has it."""
    tagger, found = MeCab.Tagger(), dict[str, str]()
    for sentence in order.sample(sentences, len(sentences)):
        rows = [row.split("\t") for row in tagger.parse(sentence).splitlines()[:-1]]
        nouns = [row[0] for row in rows if row[4].startswith(("名詞-普通名詞", "名詞-固有名詞"))]
        new = [noun for noun in nouns if len(noun) > 1 and noun not in found]
        if (new := [noun for noun in new if noun not in training]) and len(found) < TERMS:
            found[order.choice(new)] = sentence
    return found


def invented_words(count: int, training: str, order: random.Random) -> list[str]:
    """Return `count` different words that `training` lacks, every other one with a capital."""
    words: dict[str, None] = {}
    while len(words) < count:
        if (word := "".join(order.choices(SYLLABLES, k=4))) not in training:
            words[word] = None
    return [word.capitalize() if number % 2 else word for number, word in enumerate(words)]


def main(model: str, train_source: str, train_target: str, test: str) -> None:
    """Print how many terms come out, and how many of them the model itself placed."""
    order = random.Random(1)
    sentences = unseen_nouns(list(read_lines(test)), "\n".join(read_lines(train_source)), order)
    words = invented_words(len(sentences), "\n".join(read_lines(train_target)).lower(), order)
    with tempfile.TemporaryDirectory() as folder:
        glossary = Path(folder, "terms.tsv")
        rows = (f"{term}\t{word}\n" for term, word in zip(sentences, words, strict=True))
        glossary.write_text("term\ttranslation\n" + "".join(rows), "utf-8")
        found = Translator(model, [glossary]).translate_with_faults(list(sentences.values()))
    written = [
        (word, one)
        for word, one in zip(words, found, strict=True)
        if word.lower() in one.text.lower()
    ]
    mended = sum(
        any(fault.kind == "dropped" and fault.text == word for fault in one.faults)
        for word, one in written
    )
    print(f"{len(written)} of {len(words)} terms come out.")
    print(f"The model placed {len(written) - mended}, and `restore` put back the other {mended}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
