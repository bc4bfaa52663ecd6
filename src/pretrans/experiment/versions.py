"""Digests that say which pack, and which engine, made a text."""

from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pretrans
from pretrans.compiler.assemble import assemble
from pretrans.experiment.store import digest
from pretrans.files.shipped import find_pack
from pretrans.files.sources import Sources
from pretrans.pack.pack import load_program


def pack_version(pack: str) -> str:
    """The pack's name, and a digest of its rule files and lexicons wherever they lie."""
    entry, sources = find_pack(pack), Sources()
    program = load_program(entry)
    assemble(entry, sources)
    rules = [answer for question, _, answer in sources.seen if question == "content"]
    lexicons = [file for layers in program.lexicons.values() for layer in layers for file in layer]
    return f"{program.name} {digest(rules, [*map(Path, lexicons + program.dictionaries)])}"


def installed(*packages: str) -> dict[str, str]:
    found = {}
    for package in packages:
        try:
            found[package] = version(package)
        except PackageNotFoundError:
            continue
    return found


@cache
def engine_version() -> str:
    """Any change of code pretranslates again. Only a change of the resulting text retrains."""
    code = sorted(Path(pretrans.__file__).parent.rglob("*.py"))
    return digest(code, installed("mecab-python3", "unidic", "unidic-lite"))
