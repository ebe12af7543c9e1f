"""The default store, in this process's memory.

Edits of a keymap take turns. No other method awaits, so each is atomic on the event loop.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from weakref import WeakValueDictionary

from sortedcontainers import SortedDict

from service.combos.keymap import Keymap
from service.errors import StoreFull
from service.store import sizes
from service.store.changes import Edit, Threads
from service.store.protocols import Clock, DictionaryEntry, Plan, SavedBoard, Share, Store

_SWEPT_AT_ONCE = 100

_Key = tuple[str, str]  # An owner, and an id or a name.


class MemoryStore(Store):
    def __init__(self, max_bytes: int, max_bytes_per_owner: int | None, threads: Threads) -> None:
        self.name, self.clock = "memory", Clock()
        self.quota = quota = _Quota(max_bytes, max_bytes_per_owner or max_bytes, self.clock)
        self.shares = shares = _Shares(quota, self.clock)
        self.boards = _Boards(quota, self.clock, shares)
        self.keymaps = _Keymaps(quota, threads)
        self.dictionaries = _Dictionaries(quota)

    async def check(self) -> None:
        """Memory is never down."""

    async def close(self) -> None:
        """There is nothing to let go of."""


class _Quota:
    """Counts the bytes in use, and makes room by removing what has expired."""

    def __init__(self, max_bytes: int, max_bytes_per_owner: int, clock: Clock) -> None:
        self.used_bytes = 0
        # For each thing that expires, by its expiry and id, this has the function that removes it.
        self.expiries: SortedDict[tuple[datetime, str], Callable[[], object]] = SortedDict()
        self._max_bytes, self._max_bytes_per_owner = max_bytes, max_bytes_per_owner
        self._used_by: Counter[str] = Counter()
        self._clock = clock

    def charge(self, owner: str, growth: int) -> None:
        """Removes a few expired things with each write, or as many as it takes to make room."""
        now, swept = self._clock.now(), 0
        while self.expiries and (swept < _SWEPT_AT_ONCE or self._refusal(owner, growth)):
            (expiry, _), remove = self.expiries.peekitem(0)
            if expiry > now:
                break
            remove()
            swept += 1
        if refusal := self._refusal(owner, growth):
            raise refusal
        self.count(owner, growth)

    def count(self, owner: str, growth: int) -> None:
        self.used_bytes += growth
        self._used_by[owner] += growth

    def _refusal(self, owner: str, growth: int) -> StoreFull | None:
        if growth > 0 and self.used_bytes + growth > self._max_bytes:
            return StoreFull("store_full")
        if growth > 0 and self._used_by[owner] + growth > self._max_bytes_per_owner:
            return StoreFull("quota_full")
        return None


class _Shares:
    def __init__(self, quota: _Quota, clock: Clock) -> None:
        self._quota, self._clock = quota, clock
        self._shares: dict[str, Share] = {}
        self._digests_of: dict[_Key, set[str]] = {}

    async def put(self, digest: str, share: Share, most: int) -> bool:
        board, now = (share.owner, share.board_id), self._clock.now()
        others = (self._shares[other] for other in self._digests_of.get(board, ()))
        if sum(other.expires_at > now for other in others) >= most:
            return False
        self._quota.charge(share.owner, sizes.SHARE_BYTES)
        self._quota.expiries[share.expires_at, digest] = lambda: self._remove(digest)
        self._shares[digest] = share
        self._digests_of.setdefault(board, set()).add(digest)
        return True

    async def get(self, digest: str) -> Share | None:
        share = self._shares.get(digest)
        return share if share and share.expires_at > self._clock.now() else None

    async def delete(self, digest: str, share: Share) -> None:
        if digest in self._shares:
            self._remove(digest)

    def remove_all_of(self, board: _Key) -> None:
        for digest in list(self._digests_of.get(board, ())):
            self._remove(digest)

    def _remove(self, digest: str) -> None:
        share = self._shares.pop(digest)
        board = share.owner, share.board_id
        self._digests_of[board].remove(digest)
        if not self._digests_of[board]:
            del self._digests_of[board]
        del self._quota.expiries[share.expires_at, digest]
        self._quota.count(share.owner, -sizes.SHARE_BYTES)


class _Boards:
    def __init__(self, quota: _Quota, clock: Clock, shares: _Shares) -> None:
        self._quota, self._clock, self._shares = quota, clock, shares
        self._boards: dict[_Key, tuple[SavedBoard, int]] = {}  # Each has its size beside it.

    async def put(self, owner: str, saved: SavedBoard) -> None:
        key, size = (owner, saved.id), sizes.board_size(saved)
        self._quota.charge(owner, size)
        self._quota.expiries[saved.expires_at, saved.id] = lambda: self._remove(key)
        self._boards[key] = saved, size

    async def get(self, owner: str, board_id: str) -> SavedBoard | None:
        saved, _ = self._boards.get((owner, board_id), (None, 0))
        return saved if saved and saved.expires_at > self._clock.now() else None

    async def delete(self, owner: str, board_id: str) -> bool:
        key = owner, board_id
        return key in self._boards and self._remove(key).expires_at > self._clock.now()

    def _remove(self, key: _Key) -> SavedBoard:
        saved, size = self._boards.pop(key)
        self._shares.remove_all_of(key)
        del self._quota.expiries[saved.expires_at, saved.id]
        self._quota.count(key[0], -size)
        return saved


class _Keymaps:
    def __init__(self, quota: _Quota, threads: Threads) -> None:
        self._quota, self._threads = quota, threads
        self._keymaps: dict[_Key, Keymap] = {}
        self._locks: WeakValueDictionary[_Key, asyncio.Lock] = WeakValueDictionary()

    async def get(self, owner: str, name: str) -> Keymap:
        return self._keymaps.get((owner, name)) or Keymap()

    async def counts(self, owner: str) -> dict[str, int]:
        return {name: len(keymap) for (of, name), keymap in self._keymaps.items() if of == owner}

    async def edit(self, owner: str, name: str, plan: Plan) -> Keymap:
        key = owner, name
        async with self._locks.setdefault(key, asyncio.Lock()):
            keymap = await self.get(owner, name)
            size, edit = sizes.keymap_size(keymap), await Edit.planned(plan, keymap, self._threads)
            growth = await edit.compute(Keymap.growth)
            growth += sizes.KEYMAP_BYTES if edit.change.put and not keymap else 0
            # The room is taken first, so that no other write can take it during a long build.
            self._quota.charge(owner, reserved := max(growth, 0))
            try:
                keymap = self._keymaps[key] = await edit.apply()
            finally:
                self._quota.count(owner, sizes.keymap_size(keymap) - size - reserved)
            if not keymap:
                del self._keymaps[key]
            return keymap


class _Dictionaries:
    def __init__(self, quota: _Quota) -> None:
        self._quota = quota
        self._saved: dict[_Key, tuple[DictionaryEntry, bytes]] = {}

    async def put(self, owner: str, entry: DictionaryEntry, packed_words: bytes) -> bool:
        old = self._saved.get((owner, entry.name))
        old_size = sizes.dictionary_size(*old) if old else 0
        self._quota.charge(owner, sizes.dictionary_size(entry, packed_words) - old_size)
        self._saved[owner, entry.name] = entry, packed_words
        return old is None

    async def get(self, owner: str, name: str) -> DictionaryEntry | None:
        saved = self._saved.get((owner, name))
        return saved[0] if saved else None

    async def get_words(self, owner: str, name: str) -> tuple[DictionaryEntry, bytes] | None:
        return self._saved.get((owner, name))

    async def entries(self, owner: str) -> list[DictionaryEntry]:
        return [entry for (of, _), (entry, _words) in self._saved.items() if of == owner]

    async def delete(self, owner: str, name: str) -> bool:
        if old := self._saved.pop((owner, name), None):
            self._quota.count(owner, -sizes.dictionary_size(*old))
        return old is not None
