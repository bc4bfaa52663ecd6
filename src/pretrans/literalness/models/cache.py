"""Costly results on disk, keyed on the text and the model that they came from."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.cache import cache_folder, private_file


def cache_key(*parts: str) -> bytes:
    """Return the key of the result that these texts and model names decide."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).digest()


class ResultCache:
    """A table of bytes by key, in an SQLite database."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """Return the values of those `keys` that are stored."""
        query = "SELECT key, value FROM results WHERE key = ?"
        return dict(row for one in keys for row in self._database.execute(query, (one,)))

    def put(self, values: dict[bytes, bytes]) -> None:
        """Store `values` by key. A key that is already stored keeps its value."""
        with self._database:
            self._database.executemany(
                "INSERT OR IGNORE INTO results VALUES (?, ?)", values.items()
            )

    def get_or_compute(
        self, keys: Sequence[bytes], compute: Callable[[list[int]], Sequence[bytes]]
    ) -> list[bytes]:
        """Return a value for each key. `compute` is given the positions of the missing ones."""
        known = self.get(keys)
        if missing := {one: at for at, one in enumerate(keys) if one not in known}:
            new = dict(zip(missing, compute(list(missing.values())), strict=True))
            self.put(new)
            known |= new
        return [known[one] for one in keys]


@contextmanager
def open_cache(folder: Path | None) -> Iterator[ResultCache]:
    """Open the cache in `folder`, or in the user's cache folder. Processes may share it."""
    folder = folder or cache_folder()
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    path = private_file(folder / "literalness.sqlite")
    try:
        with closing(sqlite3.connect(path, timeout=600)) as database:
            database.execute("PRAGMA page_size = 16384")  # a vector wastes less of a large page
            database.execute(
                "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB)"
            )
            yield ResultCache(database)
    except sqlite3.Error as error:
        raise PretransError(
            f"cannot use this cache ({error}). Delete it, or name another folder with --cache", path
        ) from None
