"""COMET, from a model on the Hugging Face hub or from a checkpoint on disk."""

import struct
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from pretrans.errors import PretransError, require_extra
from pretrans.evaluation.metrics import Metric, SentenceMean
from pretrans.literalness.models import hub
from pretrans.literalness.models.cache import ResultCache, cache_key

CHECKPOINT = "checkpoints/model.ckpt"


def comet_metric(name: str, cache: ResultCache) -> Metric:
    """Return the COMET model `name` as a metric, multiplied by 100 as BLEU and chrF are."""
    require_extra("comet", "comet")
    import torch
    from comet import download_model, load_from_checkpoint

    path = Path(name)
    try:
        if not path.is_file():
            path = path / CHECKPOINT if path.is_dir() else Path(download_model(name))
        model = load_from_checkpoint(str(path))
    except Exception as error:  # COMET raises bare Exceptions
        raise PretransError(f"cannot load the COMET model {name}: {error}") from None
    identity, gpus = hub.fingerprint(path), int(hub.best_device() == "cuda")
    # On Apple silicon COMET always asks for a fork context, which torch refuses without a worker.
    workers = int(torch.backends.mps.is_available())

    def score(
        hypotheses: Sequence[str], references: Sequence[str], sources: Sequence[str]
    ) -> list[float]:
        triples = list(zip(sources, hypotheses, references, strict=True))

        def compute(missing: list[int]) -> list[bytes]:
            samples = [dict(zip(("src", "mt", "ref"), triples[at], strict=True)) for at in missing]
            output = model.predict(samples, gpus=gpus, num_workers=workers)
            return [struct.pack("<d", value) for value in output.scores]

        values = cache.get_or_compute(
            [cache_key("comet", identity, *triple) for triple in triples], compute
        )
        return [100 * struct.unpack("<d", value)[0] for value in values]

    shown = Path(name).name if Path(name).exists() else name
    signature = f"model:{shown}|weights:{identity[:8]}|x100|version:{version('unbabel-comet')}"
    return SentenceMean("COMET", signature, score)
