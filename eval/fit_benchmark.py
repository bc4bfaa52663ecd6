"""Time and peak memory of `pretrans lexicon fit` on a large corpus.

usage: python eval/fit_benchmark.py [PAIRS]

The corpus is made up, and harder on memory than a real one: its terms follow Zipf's law over the
names and nouns of ja-fr, and every pair has on each side a word that hardly ever comes again.
Some frequent terms are given another term's translation, which `fit` must find.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path
from string import ascii_lowercase

import pretrans
from pretrans.files.glossary.reader import read_terms
from pretrans.lexicon.entries import entries_of

SOURCE = "{}の{}は{}と{}から{}を見た（{}）。"
TARGET = "Le {} de la {} a vu, depuis le {} et la {}, un {} qui était là ({})."
PLANTED = 100


def write_corpus(folder: Path, pairs: int) -> dict[str, str]:
    """Write the corpus, and return the terms that it translates otherwise than the pack."""
    pack, chance = pretrans.load("ja-fr"), random.Random(0)
    entries = entries_of(pack, ("names", "nouns", "verbal-nouns"))
    rows = {entry.term: entry.translation for entry in entries}
    terms = sorted(rows)
    chance.shuffle(terms)
    used = [
        term for term in terms[:2000] if pack.apply(f"{term}を見た").output.startswith(rows[term])
    ]
    planted = {term: rows[other] for term, other in zip(used[-PLANTED:], terms[::-1], strict=False)}
    rows |= planted
    weights = list(accumulate(1 / rank for rank in range(10, len(terms) + 10)))
    with (
        open(folder / "source", "w", encoding="utf-8") as source,
        open(folder / "target", "w", encoding="utf-8") as target,
    ):
        for _ in range(pairs):
            words = chance.choices(terms, cum_weights=weights, k=5)
            rare = "".join(chance.choices(ascii_lowercase, k=8))
            print(SOURCE.format(*words, rare), file=source)
            print(TARGET.format(*(rows[word] for word in words), rare), file=target)
    return planted


def main(pairs: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        planted = write_corpus(folder, pairs)
        command = ["pretrans", "lexicon", "fit", "source", "target", "-o", "fitted", "--jobs", "1"]
        started = time.monotonic()
        subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True)
        seconds = time.monotonic() - started
        files = [file for file in folder.glob("fitted/*.tsv") if file.stem != "changes"]
        fitted = {row.term: row.translation for file in files for row in read_terms(file)}
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    found = sum(fitted.get(term) == text for term, text in planted.items())
    print(f"{pairs} pairs: {seconds:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} s of CPU")
    print(f"peak memory {megabytes:.0f} MB; {found} of {len(planted)} planted translations found")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_500_000)
