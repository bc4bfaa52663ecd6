"""Digests that say which pack, and which engine, made a text."""

from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pretrans
from pretrans.experiment.store import digest
from pretrans.files.shipped import find_pack
from pretrans.pack.pack import load_program


def pack_version(pack: str) -> str:
    """Return the pack's name, and a digest of its rule files and lexicons wherever they lie."""
    program = load_program(find_pack(pack))
    lexicons = [file for layers in program.lexicons.values() for layer in layers for file in layer]
    files = [*program.files, *lexicons, *program.dictionaries]
    return f"{program.name} {digest([*map(Path, files)])}"


def installed(*packages: str) -> dict[str, str]:
    """Return the version of each of `packages` that is installed."""
    found = {}
    for package in packages:
        try:
            found[package] = version(package)
        except PackageNotFoundError:
            continue
    return found


@cache
def engine_version() -> str:
    """Return a digest of the code. A new one pretranslates again, but only new text retrains."""
    code = sorted(Path(pretrans.__file__).parent.rglob("*.py"))
    return digest(code, installed("mecab-python3", "unidic", "unidic-lite"))
