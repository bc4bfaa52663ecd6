"""The corpora as each arm sees them: Tables 3 to 7 of Blin (2022)."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

import sacrebleu
from sacrebleu.tokenizers.tokenizer_intl import TokenizerV14International

from pretrans.evaluation.document import Block, Report, Section, Table
from pretrans.evaluation.tables import figure, percentage
from pretrans.experiment.plan import Plan
from pretrans.experiment.text.sample import PairFiles
from pretrans.experiment.text.subwords import Subwords
from pretrans.files.lines import read_lines, read_parallel

VARIETY_WORDS = 10_000
PROXIMITY_PAIRS = 50_000
CAPTIONS = (
    "Size, in pairs",
    f"Vocabulary variety: distinct words, as a percentage of {VARIETY_WORDS:,} running words from"
    " sentences drawn at random (or of all the words, where there are fewer)",
    "Proximity: BLEU of the source against the target, both in BPE pieces, on at most"
    f" {PROXIMITY_PAIRS:,} pairs",
    "Mean length of the source, in BPE pieces",
    "Word counts: BPE pieces of the target, and how many more the source has",
)


@dataclass(frozen=True)
class CorpusFigures:
    """What the tables say of one corpus, as one arm sees it."""

    pairs: int
    variety: float
    proximity: float
    mean_length: float
    source_pieces: int
    target_pieces: int

    def cells(self) -> list[str]:
        """Return a cell for each of the CAPTIONS."""
        surplus = self.source_pieces / self.target_pieces - 1 if self.target_pieces else None
        measures = map(figure, (self.variety, self.proximity, self.mean_length))
        return [f"{self.pairs:,}", *measures, percentage(surplus)]


def describe(plans: Sequence[Plan]) -> Report:
    """Return the five tables for each size."""
    sections, data = [], []
    for plan in plans:
        corpora = [plan.sample.train, *plan.held_out]
        arms: dict[str, list[CorpusFigures]] = {}
        for name in plan.settings.arms:
            text = plan.text(name)
            source, target = map(Subwords, plan.subwords(text))
            held_out = [PairFiles(each.name, each.source, each.reference) for each in text.held_out]
            arms[name] = [measure(each, source, target) for each in (text.train, *held_out)]
        words = TokenizerV14International()
        of_target = {
            1: [figure(variety(corpus.target, words)) for corpus in corpora],
            4: [f"{each.target_pieces:,}" for each in arms[plan.baseline]],
        }
        tables: list[Block] = []
        for number, caption in enumerate(CAPTIONS):
            rows = [["(target)", *of_target[number]]] if number in of_target else []
            rows += [[name, *(each.cells()[number] for each in arms[name])] for name in arms]
            tables.append(Table(caption, ["Arm", *(corpus.name for corpus in corpora)], rows))
        sections.append(Section(f"{plan.size:,} pairs", tables))
        for name, figures in arms.items():
            for corpus, each in zip(corpora, figures, strict=True):
                entry: dict[str, Any] = {"arm": name, "size": plan.size, "corpus": corpus.name}
                data.append(entry | asdict(each))
    return Report(f"The corpora of {plans[0].configuration.name}", sections, {"corpora": data})


def measure(corpus: PairFiles, source: Subwords, target: Subwords) -> CorpusFigures:
    """Return the figures of a corpus that is cut into these subwords."""
    count = sum(1 for _ in read_lines(corpus.source))
    compared = set(Random(0).sample(range(count), min(count, PROXIMITY_PAIRS)))
    source_pieces = target_pieces = 0
    sources, targets = [], []
    for number, pair in enumerate(read_parallel(corpus.source, corpus.target)):
        left, right = source.cut(pair[0]), target.cut(pair[1])
        source_pieces += len(left)
        target_pieces += len(right)
        if number in compared:
            sources.append(" ".join(left))
            targets.append(" ".join(right))
    proximity = sacrebleu.corpus_bleu(sources, [targets], tokenize="none", force=True).score
    mean = source_pieces / count
    return CorpusFigures(
        count, variety(corpus.source), proximity, mean, source_pieces, target_pieces
    )


def variety(path: Path, tokenize: Callable[[str], str] = str) -> float:
    """Return the distinct words of a file, as a percentage of a sample of its running words."""
    lines = list(read_lines(path))
    words: list[str] = []
    for line in Random(0).sample(lines, min(len(lines), VARIETY_WORDS)):
        if len(words) < VARIETY_WORDS:
            words += tokenize(line).split()
    del words[VARIETY_WORDS:]
    return 100 * len(set(words)) / max(1, len(words))
