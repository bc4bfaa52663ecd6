"""The default back end: OpenNMT-py, trained from checkpoint to checkpoint."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from pretrans.evaluation.metrics import corpus_bleu
from pretrans.experiment.settings import Decoding
from pretrans.experiment.text.subwords import UNK, Subwords
from pretrans.experiment.training.batches import EncodedPair, batches
from pretrans.experiment.training.copying import Exercises
from pretrans.experiment.training.job import (
    History,
    TrainingJob,
    checkpoint_file,
    chosen_checkpoint,
    chosen_update,
    read_history,
    write_json,
)
from pretrans.experiment.training.network import Network, hardware
from pretrans.experiment.versions import installed
from pretrans.files.lines import read_lines, read_parallel
from pretrans.slots.restoring import WIDER, lost_much, restore
from pretrans.slots.slots_file import read_slots
from pretrans.slots.symbols import RESERVED, Slot

REMEMBERED_LINES = 2**18  # a small corpus is cut into pieces once, and not in every epoch


class OpenNMTBackend:
    """Trains a Transformer, and translates with the checkpoint that has the best dev BLEU."""

    def __init__(self, job: TrainingJob) -> None:
        self.job, self.folder = job, Path(job.folder)
        self.source = Subwords(job.files["source_subwords"])
        self.target = Subwords(job.files["target_subwords"])
        pieces = self.source.pieces(), self.target.pieces()
        writable = self.target.pieces_for(read_lines(job.files["train_target"]))
        self.network = partial(
            Network, job.model, job.training, pieces, writable, job.shared_vocabulary, job.seed
        )

    def train(self) -> None:
        """Train to the end, or until `patience` runs out. Stopping and resuming changes nothing."""
        training, history = self.job.training, read_history(self.folder)
        done = history[-1]["update"] if history else 0
        resumable = self._is_over(history) or checkpoint_file(self.folder, done).exists()
        if not (chosen_checkpoint(self.folder) and resumable):
            history, done = [], 0
        print(done, flush=True)
        if self._is_over(history):
            return
        network = self.network(checkpoint_file(self.folder, done) if done else None)
        stream = self._batches(done * training.accumulate)
        for part in range(1, training.checkpoints + 1):
            update = training.updates * part // training.checkpoints
            if update > done and not self._is_over(history):
                began = time.monotonic()
                updates = self._updates(stream, done, update)
                loss = network.train(updates, seed=self.job.seed * 1000003 + done)
                self.add_checkpoint(history, network, update, loss, began)
                done = update

    def add_checkpoint(
        self, history: History, network: Network, update: int, loss: float, began: float
    ) -> None:
        """Save and score `network`, which has trained since the moment `began`, into `history`."""
        network.save(checkpoint_file(self.folder, update))
        point = {"update": update, "loss": loss, "dev_bleu": self._dev_bleu(update)}
        history.append(point | {"seconds": round(time.monotonic() - began, 1)})
        self._record(history)

    def translate(self, lines: Sequence[str], decoding: Decoding) -> list[list[str]]:
        """Return the whole beam for each line, best first, and a wider one if it lost a number."""
        update = chosen_update(read_history(self.folder))
        beams = self._translate(update, lines, decoding)
        again = [n for n, line in enumerate(lines) if _all_lost_much(beams[n], line)]
        if again and decoding.beam > 1:
            wider = replace(decoding, beam=decoding.beam * WIDER)
            more = self._translate(update, [lines[n] for n in again], wider)
            for n, beam in zip(again, more, strict=True):
                beams[n] += beam
        return beams

    def software(self) -> dict[str, str]:
        """Return the versions of the libraries that trained the model, and what they ran on."""
        return installed("OpenNMT-py", "torch", "sentencepiece") | {"hardware": hardware()}

    def _is_over(self, history: History) -> bool:
        if not history:
            return False
        since_best = sum(point["update"] > chosen_update(history) for point in history)
        training = self.job.training
        return bool(history[-1]["update"] == training.updates or since_best == training.patience)

    def _record(self, history: History) -> None:
        """Write the history, then delete the checkpoints that are neither the best nor needed."""
        write_json(self.folder / "history.json", history)
        latest = [] if self._is_over(history) else [history[-1]["update"]]
        needed = {checkpoint_file(self.folder, n) for n in (chosen_update(history), *latest)}
        for path in set(self.folder.glob("*.pt")) - needed:
            path.unlink()

    def _batches(self, start: int) -> Iterator[list[EncodedPair]]:
        job, remember = self.job, lru_cache(REMEMBERED_LINES)
        pairs = list(read_parallel(job.files["train_source"], job.files["train_target"]))
        exercises = Exercises(job.copying, (target for _, target in pairs))
        source = remember(lambda line: self.source.encode(line) or [UNK])
        encoders = source, remember(self.target.encode)
        return batches(pairs, encoders, exercises, job.training.batch_sentences, job.seed, start)

    def _updates(
        self, stream: Iterator[list[EncodedPair]], done: int, last: int
    ) -> Iterator[list[list[EncodedPair]]]:
        for update in range(done + 1, last + 1):
            yield list(islice(stream, self.job.training.accumulate))
            print(update, flush=True)

    def _dev_bleu(self, update: int) -> float:
        files = self.job.files
        found = self._translate(update, list(read_lines(files["dev_input"])), Decoding(beam=1))
        slots = read_slots(files["dev_slots"])
        hypotheses = [restore(text, own).text for (text,), own in zip(found, slots, strict=True)]
        return corpus_bleu(hypotheses, list(read_lines(files["dev_reference"])), self.job.language)

    def _translate(self, update: int, lines: Sequence[str], decoding: Decoding) -> list[list[str]]:
        network = self.network(checkpoint_file(self.folder, update))
        found = network.translate([self.source.encode(line) for line in lines], decoding)
        return [[self.target.decode(ids) for ids in beam] for beam in found]


def _all_lost_much(candidates: list[str], source: str) -> bool:
    slots = [Slot(symbol, symbol) for symbol in RESERVED.findall(source)]
    return all(lost_much(candidate, slots) for candidate in candidates)
