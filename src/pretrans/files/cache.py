"""Compiled packs and lexicons on disk, with a checksum. Any trouble here only costs time."""

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from pretrans.files.shipped import GRAMMAR

MAX_ENTRIES = 200  # the oldest go first
COMPILER = ("compiler/**/*.py", "program/*.py", "terms/*.py", "analysers/**/*.py", "files/**/*.py")


def cache_folder() -> Path:
    """Return the folder named by PRETRANS_CACHE, or else the user's own. It is made if missing."""
    if chosen := os.environ.get("PRETRANS_CACHE"):
        folder = Path(chosen)
    else:
        from platformdirs import user_cache_path

        folder = user_cache_path("pretrans")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Create the file, and its folder, if missing, let its owner alone read it, and return it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    return path


@cache
def _compiler_digest() -> bytes:
    package = Path(__file__).parents[1]
    files = [GRAMMAR / "rules.lark", *(f for glob in COMPILER for f in sorted(package.glob(glob)))]
    return sha256(b"".join(file.read_bytes() for file in files)).digest()


def _path(key: object) -> Path:
    return cache_folder() / f"{sha256(ascii(key).encode()).hexdigest()}.pretrans-cache"


def _checksum(key: object, payload: bytes | memoryview) -> bytes:
    checksum = sha256(_compiler_digest() + ascii(key).encode())
    checksum.update(payload)
    return checksum.digest()


def fetch(key: object) -> Any | None:
    """Return what `store` kept under `key` in this version of pretrans, or None."""
    payload = fetch_bytes(key)
    return None if payload is None else json.loads(bytes(payload))


def store(key: object, data: Any) -> None:
    """Keep `data`, which JSON must be able to hold, under `key`."""
    with suppress(UnicodeError):
        store_bytes(key, json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode())


def fetch_bytes(key: object) -> memoryview | None:
    """Return what `store_bytes` kept under `key` in this version of pretrans, or None."""
    with suppress(OSError, RuntimeError):  # RuntimeError: the user has no home folder
        stored = memoryview(_path(key).read_bytes())
        if stored[:32] == _checksum(key, payload := stored[32:]):
            return payload
    return None


def store_bytes(key: object, payload: bytes) -> None:
    """Keep `payload` under `key`."""
    from pretrans.files.access import writing

    with suppress(OSError, RuntimeError):
        path = _path(key)
        with writing(path, private=True) as file:
            file.write(_checksum(key, payload) + payload)
        entries = sorted(path.parent.glob(f"*{path.suffix}"), key=lambda p: p.stat().st_mtime)
        for entry in entries[:-MAX_ENTRIES]:
            entry.unlink()
