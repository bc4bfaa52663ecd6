"""Writing the folder of a recipe or an exported model, whole or not at all."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.slots.recipe import RECIPE_FILE


@contextmanager
def recipe_folder(folder: Path, force: bool, inputs: Sequence[FilePath] = ()) -> Iterator[Path]:
    """Yield an empty draft, whose content moves into `folder` if the block ends well.

    `folder` must be new or empty. With `force` it may hold an earlier recipe, whose files are
    replaced unless one of them is among `inputs`. Other files in it are left alone.
    """
    if folder.exists() and not folder.is_dir():
        raise PretransError("this is a file, and the output is a folder", folder)
    if folder.exists() and any(folder.iterdir()):
        if not (folder / RECIPE_FILE).is_file():
            raise PretransError("this folder is not empty. Choose another", folder)
        if not force:
            message = "this folder holds a recipe, which a model may need. Choose another"
            raise PretransError(f"{message}, or give --force to replace it", folder)
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(".part", ".", folder) as draft:
            yield Path(draft)
            entries = sorted(Path(draft).iterdir())
            for name in inputs:
                if any(
                    Path(name).resolve().is_relative_to(folder.resolve() / e.name) for e in entries
                ):
                    raise PretransError(
                        "the output would replace this input. Choose another -o", name
                    )
            for entry in entries:
                if (folder / entry.name).is_dir():
                    shutil.rmtree(folder / entry.name)
                entry.replace(folder / entry.name)
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()
