"""Compiled packs and lexicons on disk, as checksummed JSON. Any trouble here only costs time."""

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from pretrans.files.shipped import GRAMMAR

MAX_ENTRIES = 200  # the oldest go first
COMPILER = ("compiler/*.py", "program/*.py", "terms/*.py", "analysers/*.py", "files/**/*.py")


def cache_folder() -> Path:
    if chosen := os.environ.get("PRETRANS_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("pretrans") / "packs"


@cache
def _compiler_digest() -> bytes:
    package = Path(__file__).parents[1]
    files = [GRAMMAR / "rules.lark", *(f for glob in COMPILER for f in sorted(package.glob(glob)))]
    return sha256(b"".join(file.read_bytes() for file in files)).digest()


def _path(key: object) -> Path:
    return cache_folder() / f"{sha256(ascii(key).encode()).hexdigest()}.pretrans-cache"


def _checksum(key: object, payload: bytes) -> bytes:
    return sha256(_compiler_digest() + ascii(key).encode() + payload).digest()


def fetch(key: object) -> Any | None:
    with suppress(OSError, RuntimeError):  # RuntimeError: the user has no home folder
        stored = _path(key).read_bytes()
        if stored[:32] == _checksum(key, payload := stored[32:]):
            return json.loads(payload)
    return None


def store(key: object, data: Any) -> None:
    from pretrans.files.access import writing

    with suppress(OSError, RuntimeError, UnicodeError):
        payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
        path = _path(key)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with writing(path) as file:
            file.write(_checksum(key, payload) + payload)
        entries = sorted(path.parent.glob(f"*{path.suffix}"), key=lambda p: p.stat().st_mtime)
        for entry in entries[:-MAX_ENTRIES]:
            entry.unlink()
