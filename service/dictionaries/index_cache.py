"""Keeps the word indexes that were used last, of shipped lists and uploaded ones alike."""

from collections.abc import Hashable
from functools import cache
from threading import Lock

from cachetools import LRUCache

from service.limits import MIB
from service.solver.words.index import WordIndex

ROOM_FOR_SHIPPED_LISTS = 64 * MIB

_OVERHEAD_BYTES = 5000
_SMALL_FRACTION = 16


class IndexCache:
    """Small indexes have a part of it to themselves, so that no large one can push them out."""

    def __init__(self, max_bytes: int) -> None:
        small = max_bytes // _SMALL_FRACTION + 1
        self._small, self._large = _tier(small), _tier(max(max_bytes - small, 1))
        self.max_index_bytes = int(self._large.maxsize) - _OVERHEAD_BYTES
        self._lock = Lock()  # Apps that share it may run their loops on different threads.

    def get(self, key: Hashable) -> WordIndex | None:
        with self._lock:
            return self._large.get(key) or self._small.get(key)

    def put(self, key: Hashable, index: WordIndex) -> None:
        with self._lock:
            (self._small if self._is_small(index.size) else self._large)[key] = index

    def _is_small(self, size: int) -> bool:
        return size * _SMALL_FRACTION <= self._small.maxsize


@cache
def index_cache(room_for_uploads: int) -> IndexCache:
    """Apps in one process use the same cache. That is safe, as each key stands for its words."""
    return IndexCache(room_for_uploads + ROOM_FOR_SHIPPED_LISTS)


def _tier(max_bytes: int) -> LRUCache[Hashable, WordIndex]:
    """A dictionary stored under a higher limit may not fit in the tier. It is kept alone."""
    return LRUCache(max_bytes, lambda index: min(index.size + _OVERHEAD_BYTES, max_bytes))
