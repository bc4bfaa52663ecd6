"""A cache that is read at the speed of a dict, and that can be sent to another process."""

from collections.abc import Callable
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

MAX_ENTRIES = 2**17


class Memo(dict[K, V]):
    """`memo[key]` is `function(key)`. It forgets everything whenever it is full."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= MAX_ENTRIES:
            self.clear()
        value = self[key] = self._function(key)
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self._function,)
