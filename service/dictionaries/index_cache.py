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
        self._lock = Lock()  # Builds make room from their threads.

    def get(self, key: Hashable) -> WordIndex | None:
        with self._lock:
            return self._large.get(key) or self._small.get(key)

    def put(self, key: Hashable, index: WordIndex) -> None:
        with self._lock:
            (self._small if self._is_small(index.size) else self._large)[key] = index

    def make_room(self, size: int) -> None:
        """Evicts before a build, so that the old and the new are not in memory together."""
        with self._lock:
            large = self._large
            while large and not self._is_small(size) and large.currsize + size > large.maxsize:
                large.popitem()

    def _is_small(self, size: int) -> bool:
        return size * _SMALL_FRACTION <= self._small.maxsize


@cache
def index_cache(room_for_uploads: int) -> IndexCache:
    """Apps in one process use the same cache. That is safe, as each key stands for its words."""
    return IndexCache(room_for_uploads + ROOM_FOR_SHIPPED_LISTS)


def _tier(max_bytes: int) -> LRUCache[Hashable, WordIndex]:
    """An index that is larger than the whole tier is still kept, alone."""
    return LRUCache(max_bytes, lambda index: min(index.size + _OVERHEAD_BYTES, max_bytes))
