"""Train all the models of an experiment side by side on one large GPU.

python eval/stacked/train.py CONFIGURATION

It leaves ordinary checkpoints in the work folder. `pretrans experiment run CONFIGURATION` then
translates with them and writes the report. It cannot resume, and passes over runs that need more
than one checkpoint, accumulation, Muon, exercises in copying or another back end.
"""

import os
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from stack import Member, Stack, Table

from pretrans.experiment.configuration import read_configuration
from pretrans.experiment.plan import Plan
from pretrans.experiment.reporting.results import Results
from pretrans.experiment.settings import Copying
from pretrans.experiment.text.subwords import BOS, EOS, PAD, UNK
from pretrans.experiment.training.job import TrainingJob, read_history
from pretrans.experiment.training.network import rate_factor
from pretrans.experiment.training.opennmt import OpenNMTBackend
from pretrans.files.lines import read_lines

Weights = dict[str, NDArray[np.float32]]


def member(job: TrainingJob) -> Member:
    """Return the job's corpus in pieces, and the weights that the harness would start from."""
    backend = OpenNMTBackend(job)
    model = backend.network().model.cpu()
    sources = [backend.source.encode(x) or [UNK] for x in read_lines(job.files["train_source"])]
    targets = [[BOS, *backend.target.encode(x), EOS] for x in read_lines(job.files["train_target"])]
    writable = backend.target.pieces_for(read_lines(job.files["train_target"]))
    weights = {name: weight.detach().numpy() for name, weight in model.named_parameters()}
    positions = model.encoder.embeddings.make_embedding.pe.pe[: max(map(len, sources + targets)), 0]
    return Member(job.seed, _table(sources), _table(targets), writable, weights, positions.numpy())


def trained(stack: Stack) -> Iterator[tuple[Weights, float]]:
    """Yield each model's weights, and its mean loss so far."""
    named = stack.named(stack.weights.cpu())
    for row, loss in enumerate((stack.loss_sums / stack.pieces).tolist()):
        yield {name: weight[row].numpy() for name, weight in named.items()}, loss


def save(job: TrainingJob, weights: Weights, loss: float, seconds: float) -> None:
    """Leave the job's folder as the harness would after training."""
    backend = OpenNMTBackend(job)
    network = backend.network()
    for name, weight in network.model.named_parameters():
        weight.data.copy_(torch.from_numpy(weights[name]))
    backend.folder.mkdir(parents=True, exist_ok=True)
    backend.add_checkpoint([], network, job.training.updates, loss, time.monotonic() - seconds)


def _table(rows: list[list[int]]) -> Table:
    table = np.full((len(rows), max(map(len, rows))), PAD, np.int32)
    for number, row in enumerate(rows):
        table[number, : len(row)] = row
    return table


def _fits(job: TrainingJob) -> bool:
    plain = job.training.checkpoints == job.training.accumulate == 1 and job.copying == Copying()
    plain &= job.training.optimizer == "adam" and job.model.positions == "absolute"
    return plain and not job.commands and not read_history(Path(job.folder))


def main(path: str) -> None:
    """Train the unfinished runs of the configuration at `path`, in as few stacks as may be."""
    configuration = read_configuration(Path(path))
    results, stacks = Results(configuration.output), defaultdict(list)
    for settings in configuration.settings:
        plan = Plan(configuration, settings)
        runs = [run for arm in settings.arms for run in plan.runs(arm) if not results.finished(run)]
        for job in filter(_fits, (task.job for task in results.tasks((plan, run) for run in runs))):
            one = member(job)
            shapes = tuple(weight.shape for weight in one.weights.values())
            stacks[job.model, job.training, len(one.sources), shapes].append((job, one))
    for (model, training, *_), found in stacks.items():
        torch.manual_seed(0)
        began, stack = time.monotonic(), Stack([one for _, one in found], model, training)
        for update, batch in zip(range(1, training.updates + 1), stack.batches(), strict=False):
            stack.update(*batch, training.learning_rate * rate_factor(training, update))
        seconds = (time.monotonic() - began) / len(found)
        for (job, _), (weights, loss) in zip(found, trained(stack), strict=True):
            save(job, weights, loss, seconds)
        print(f"Trained {len(found)} models.")


if __name__ == "__main__":
    os.environ["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = "1"  # as the harness sets for its workers
    main(*sys.argv[1:])
