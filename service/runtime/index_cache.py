"""Keeps the word indexes that were used last."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from threading import Lock

from cachetools import LRUCache

from service.solver.words.index import WordIndex

_OVERHEAD_BYTES = 5000
_SMALL_SHARE = 8


class IndexCache:
    """Small indexes have a part of it to themselves, so that no large one can push them out."""

    def __init__(self, max_bytes: int) -> None:
        small = max_bytes // _SMALL_SHARE + 1
        self._small, self._large = _tier(small), _tier(max(max_bytes - small, 1))
        self._lock = Lock()  # Builds make room from their threads.
        self._loads: dict[Hashable, asyncio.Future[WordIndex]] = {}

    def get(self, key: Hashable) -> WordIndex | None:
        with self._lock:
            return self._large.get(key) or self._small.get(key)

    def put(self, key: Hashable, index: WordIndex) -> None:
        with self._lock:
            (self._small if self._is_small(index.size) else self._large)[key] = index

    def make_room(self, size: int) -> None:
        """Before a build, so that the old and the new are not in memory together."""
        with self._lock:
            large = self._large
            while large and not self._is_small(size) and large.currsize + size > large.maxsize:
                large.popitem()

    async def load_once(self, key: Hashable, load: Callable[[], Awaitable[WordIndex]]) -> WordIndex:
        """Callers share one load, which goes on even if the first of them leaves."""
        if key not in self._loads:
            self._loads[key] = asyncio.ensure_future(load())
            self._loads[key].add_done_callback(lambda _: self._loads.pop(key))
        return await asyncio.shield(self._loads[key])

    def _is_small(self, size: int) -> bool:
        return size * _SMALL_SHARE <= self._small.maxsize


def _tier(max_bytes: int) -> LRUCache[Hashable, WordIndex]:
    """An index larger than the tier is kept all the same, alone."""
    return LRUCache(max_bytes, lambda index: min(index.size + _OVERHEAD_BYTES, max_bytes))
