"""Loading models by their Hugging Face name or from a folder, onto the best device."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from pretrans.errors import PretransError


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Silence the libraries' logs, and turn their failure to load `name` into a message."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except Exception as error:  # each file format has its own
        cause = str(error).strip().split("\n")[0]
        raise PretransError(
            f"cannot load the model {name}. Give the name of a Hugging Face model that this"
            f" machine can download, or a folder that holds one. ({cause})"
        ) from None


def load(name: str, kind: str) -> tuple[Any, Any]:
    """Return the tokeniser and the model, as the transformers class named `kind`, in float32."""
    transformers = import_module("transformers")
    with loading(name):
        model = getattr(transformers, kind).from_pretrained(name)
        return transformers.AutoTokenizer.from_pretrained(name), model.float().eval()


def model_file(name: str, file: str) -> Path:
    """Return the path of one file of a model, downloading it if need be."""
    if Path(name).is_dir():
        return Path(name, file)
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(name, file))


def identity(name: str) -> str:
    """Return a text that changes when the model does: its revision, or a digest of its folder."""
    if not Path(name).is_dir():
        with loading(name):
            return f"{name}@{model_file(name, 'config.json').parent.name}"
    return fingerprint(
        *sorted(
            path
            for pattern in ("*", "[0-9]_*/*")  # sentence-transformers numbers its subfolders
            for path in Path(name).glob(pattern)
            if path.is_file()
        )
    )


def fingerprint(*paths: Path) -> str:
    """Return a digest of the content of these files."""
    digest = hashlib.sha256()
    for path in paths:
        with open(path, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:32]


def best_device() -> str:
    """Return torch's name for the GPU if there is one, and otherwise "cpu"."""
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"
