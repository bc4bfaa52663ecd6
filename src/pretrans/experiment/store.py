"""The work folder, where each step's output is kept under a digest of its inputs."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

from pretrans.files.access import writing_text


def digest(*inputs: object) -> str:
    """Return a short hash of plain values, dataclasses, and the content of any Path among them."""

    def content(value: object) -> object:
        if isinstance(value, Path):
            with value.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        return asdict(value)  # type: ignore[call-overload]

    text = json.dumps(inputs, default=content, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def write_lines(path: Path, lines: Iterable[str]) -> None:
    """Write a text file, which appears only once it is whole."""
    with writing_text(path) as file:
        file.writelines(line + "\n" for line in lines)


class Store:
    """The work folder at `root`."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        if not root.exists():
            root.mkdir(parents=True, exist_ok=True)
            write_lines(root / ".gitignore", ["*"])  # it will hold copies of the corpus

    def step(self, kind: str, inputs: object, make: Callable[[Path], object]) -> Path:
        """Return the folder of a step's output. `make` fills it, unless it has for these inputs."""
        folder = self.root / kind / digest(inputs)
        if not folder.exists():
            folder.parent.mkdir(exist_ok=True)
            draft = Path(tempfile.mkdtemp(".part", dir=folder.parent))
            try:
                make(draft)
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # otherwise another process was quicker
                    raise
            finally:
                shutil.rmtree(draft, ignore_errors=True)
        return folder
