"""The default store: this process's memory, up to a cap."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sys import getsizeof
from time import time
from weakref import WeakValueDictionary

from sortedcontainers import SortedList

from service.errors import StoreFull
from service.solver.combos.keymap import Change, Keymap
from service.store.changes import applied, computed_for
from service.store.protocol import DictionaryEntry, SavedBoard, StoreName

# Measured: what each thing takes besides the parts that are counted one by one.
_BOARD_BYTES = 700
_HIDDEN_WORD_BYTES = 250
_KEYMAP_BYTES = 1500
_DICTIONARY_BYTES = 700
_SWEPT_AT_ONCE = 100

_Key = tuple[str, str]  # An owner, and an id or a name.


class MemoryStore:
    """Edits of a keymap take turns. No other method awaits, so each is atomic on the event loop."""

    name: StoreName = "memory"

    def __init__(self, max_bytes: int) -> None:
        self.used_bytes = 0
        self._max_bytes = max_bytes
        self._boards: dict[_Key, tuple[SavedBoard, float, int]] = {}  # With expiry and size.
        self._expiries: SortedList[tuple[float, _Key]] = SortedList()
        self._keymaps: dict[_Key, Keymap] = {}
        self._turns: WeakValueDictionary[_Key, asyncio.Lock] = WeakValueDictionary()
        self._dictionaries: dict[_Key, tuple[DictionaryEntry, bytes]] = {}
        self._empty_keymap = Keymap()

    async def check(self) -> None:
        """Memory is never down."""

    async def close(self) -> None:
        """There is nothing to let go of."""

    async def put_board(self, owner: str, saved: SavedBoard) -> None:
        key, expiry, size = (owner, saved.id), saved.expires_at.timestamp(), _board_size(saved)
        self._require_room(size)
        self._boards[key] = saved, expiry, size
        self._expiries.add((expiry, key))
        self.used_bytes += size

    async def get_board(self, owner: str, board_id: str) -> SavedBoard | None:
        entry = self._boards.get((owner, board_id))
        return entry[0] if entry and entry[1] > time() else None

    async def delete_board(self, owner: str, board_id: str) -> bool:
        key = owner, board_id
        return key in self._boards and self._drop_board(key) > time()

    async def get_keymap(self, owner: str, name: str) -> Keymap:
        return self._keymaps.get((owner, name), self._empty_keymap)

    async def edit_keymap(self, owner: str, name: str, plan: Callable[[Keymap], Change]) -> Keymap:
        key = owner, name
        async with self._turns.setdefault(key, asyncio.Lock()):
            keymap = self._keymaps.get(key) or Keymap()
            size, change = _keymap_size(keymap), plan(keymap)
            growth = await computed_for(lambda: keymap.growth(change), keymap, change)
            with self._reserved(growth + (0 if keymap else _KEYMAP_BYTES * bool(change.put))):
                changed = self._keymaps[key] = await applied(keymap, change)
            self.used_bytes += _keymap_size(changed) - size
            if not changed:
                del self._keymaps[key]
            return changed

    async def put_dictionary(self, owner: str, entry: DictionaryEntry, packed_words: bytes) -> bool:
        old = self._dictionaries.get((owner, entry.name))
        growth = _dictionary_size(entry, packed_words) - (_dictionary_size(*old) if old else 0)
        self._require_room(growth)
        self._dictionaries[owner, entry.name] = entry, packed_words
        self.used_bytes += growth
        return old is None

    async def get_dictionary(self, owner: str, name: str) -> DictionaryEntry | None:
        saved = self._dictionaries.get((owner, name))
        return saved[0] if saved else None

    async def get_words(self, owner: str, name: str) -> tuple[DictionaryEntry, bytes] | None:
        return self._dictionaries.get((owner, name))

    async def list_dictionaries(self, owner: str) -> list[DictionaryEntry]:
        return [entry for key, (entry, _) in self._dictionaries.items() if key[0] == owner]

    async def delete_dictionary(self, owner: str, name: str) -> bool:
        old = self._dictionaries.pop((owner, name), None)
        if old:
            self.used_bytes -= _dictionary_size(*old)
        return old is not None

    @contextmanager
    def _reserved(self, growth: int) -> Iterator[None]:
        self._require_room(growth)
        self.used_bytes += max(growth, 0)
        try:
            yield
        finally:
            self.used_bytes -= max(growth, 0)

    def _require_room(self, growth: int) -> None:
        """Also sweeps expired boards: a few with each write, or as many as make room."""
        now = time()
        swept = 0
        while self._expiries and self._expiries[0][0] <= now:
            if swept >= _SWEPT_AT_ONCE and self.used_bytes + growth <= self._max_bytes:
                break
            self._drop_board(self._expiries[0][1])
            swept += 1
        if growth > 0 and self.used_bytes + growth > self._max_bytes:
            raise StoreFull(
                "The store is full. Delete boards, combos or dictionaries, or wait for boards to "
                "expire. Its size is the setting LETTER_SOUP_MAX_STORE_BYTES."
            )

    def _drop_board(self, key: _Key) -> float:
        _, expiry, size = self._boards.pop(key)
        self._expiries.remove((expiry, key))
        self.used_bytes -= size
        return expiry


def _board_size(saved: SavedBoard) -> int:
    tiles = saved.board.grid.tiles
    size = _BOARD_BYTES + 8 * len(tiles) + sum(getsizeof(t) for t in set(tiles) if len(t) > 1)
    for hidden in saved.board.words:
        size += (
            _HIDDEN_WORD_BYTES
            + sum(map(getsizeof, (hidden.text, *hidden.also)))
            + 36 * len(hidden.path)
        )
    return size


def _keymap_size(keymap: Keymap) -> int:
    return _KEYMAP_BYTES + keymap.size if keymap else 0


def _dictionary_size(entry: DictionaryEntry, packed_words: bytes) -> int:
    return _DICTIONARY_BYTES + len(packed_words) + sum(map(getsizeof, entry.skipped))
