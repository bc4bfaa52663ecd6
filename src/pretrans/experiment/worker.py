"""The subprocess that does one job. It reads the job as a line of its standard input, prints the
number of each update, and stops when that input closes, so that it never outlives the harness."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import sacrebleu
from filelock import FileLock

from pretrans.experiment.batches import Example, batches
from pretrans.experiment.copying import Exercises
from pretrans.experiment.job import Job, chosen_update, read_history, write_history
from pretrans.experiment.opennmt import Network
from pretrans.experiment.settings import Decoding
from pretrans.experiment.store import write_lines
from pretrans.experiment.subwords import UNK, Subwords
from pretrans.files.lines import read_lines, read_parallel


class Worker:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.folder = Path(job.folder)
        self.source, self.target = map(Subwords, job.subwords)
        pieces = self.source.pieces(), self.target.pieces()
        shared = job.subwords[0] == job.subwords[1]
        writable = self.target.spelt_with(read_lines(job.train[1]))
        self.network = partial(Network, job.model, job.training, pieces, writable, shared, job.seed)

    def run(self) -> None:
        self.train()
        update = chosen_update(read_history(self.folder))
        for name, path in self.job.translate.items():
            lines = self.translate(update, list(read_lines(path)), self.job.decoding)
            write_lines(self.folder / f"{name}.txt", lines)

    def train(self) -> None:
        """Each stretch starts from the checkpoint before it, so stopping changes no result."""
        job, training = self.job, self.job.training
        history = read_history(self.folder)
        kept = [history[-1]["update"], chosen_update(history)] if history else []
        if not all(self.checkpoint(update).exists() for update in kept):
            history = []
        done = history[-1]["update"] if history else 0
        print(done, flush=True)
        if done == training.updates:
            return
        pairs = list(read_parallel(*job.train))
        dev_sources, dev_references = zip(*read_parallel(*job.dev), strict=True)
        exercises = Exercises(job.copying, (target for _, target in pairs))
        encoders = (lambda line: self.source.encode(line) or [UNK]), self.target.encode
        start = done * training.accumulate
        stream = batches(pairs, encoders, exercises, training.batch_sentences, job.seed, start)
        for part in range(1, training.checkpoints + 1):
            update = training.updates * part // training.checkpoints
            if update <= done:
                continue
            began = time.process_time()
            network = self.network(self.checkpoint(done) if done else None)
            loss = network.train(self.stretch(stream, done, update), job.seed * 1000003 + done)
            network.save(self.checkpoint(update))
            del network
            hypotheses = self.translate(update, dev_sources, Decoding(beam=1))
            bleu = sacrebleu.corpus_bleu(hypotheses, [dev_references], force=True).score
            seconds = round(time.process_time() - began, 1)
            history.append({"update": update, "loss": loss, "dev_bleu": bleu, "seconds": seconds})
            write_history(self.folder, history)
            needed = {self.checkpoint(update), self.checkpoint(chosen_update(history))}
            for path in set(self.folder.glob("*.pt")) - needed:
                path.unlink()
            done = update

    def stretch(
        self, stream: Iterator[list[Example]], done: int, last: int
    ) -> Iterator[list[Example]]:
        for update in range(done + 1, last + 1):
            yield from islice(stream, self.job.training.accumulate)
            print(update, flush=True)

    def translate(self, update: int, lines: Sequence[str], decoding: Decoding) -> list[str]:
        sources = [self.source.encode(line) for line in lines]
        found = self.network(self.checkpoint(update)).translate(sources, decoding)
        return [self.target.decode(ids) for ids in found]

    def checkpoint(self, update: int) -> Path:
        return self.folder / f"update-{update}.pt"


def _stop_with_the_harness() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    job = Job.from_json(sys.stdin.readline())
    threading.Thread(target=_stop_with_the_harness, daemon=True).start()
    with FileLock(Path(job.folder) / "lock"):
        Worker(job).run()


if __name__ == "__main__":
    main()
