"""What every write to the memory store goes through: the quota, the expiries and the data file."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime

from sortedcontainers import SortedDict

from service.errors import StoreFull
from service.store.data_file import DataFile, Key, StoredRow
from service.store.protocols import Amount, Clock, ItemKind

_SWEPT_AT_ONCE = 100


class Ledger:
    """A write holds `turn`. It is charged, then committed, and only then made in memory."""

    def __init__(self, max_bytes: int, max_bytes_per_owner: int, clock: Clock) -> None:
        self.used_bytes = 0
        self.turn = asyncio.Lock()  # It is held for long only while a thread writes to the file.
        self.file: DataFile | None = None
        # For each thing that expires, by its expiry and id, this has the function that removes it.
        self.expiries: SortedDict[tuple[datetime, str], Callable[[], Iterable[Key]]] = SortedDict()
        self.expired: list[Key] = []  # These rows leave the file with the next commit.
        self._max_bytes, self._max_bytes_per_owner = max_bytes, max_bytes_per_owner
        self._used_by: Counter[str] = Counter()
        self._amounts: dict[tuple[str, ItemKind], Amount] = {}
        self._clock = clock

    def make_room(self, owner: str, growth: int) -> None:
        """Removes a few expired things with each write, or as many as it takes to make room."""
        self.sweep(_SWEPT_AT_ONCE)
        while refusal := self._refusal(owner, growth):
            if not self.sweep(_SWEPT_AT_ONCE):
                raise refusal

    async def sweep_all(self) -> None:
        while True:
            async with self.turn:
                if not self.sweep(_SWEPT_AT_ONCE):
                    return
            await asyncio.sleep(0)

    def sweep(self, most: int) -> bool:
        """Returns whether anything had expired."""
        now = self._clock.now()
        for swept in range(most):
            if not self.expiries or (first := self.expiries.peekitem(0))[0][0] > now:
                return swept > 0
            keys = first[1]()
            self.expired += keys if self.file else ()
        return True

    def commit(self, put: Iterable[StoredRow] = (), delete: Iterable[Key] = ()) -> None:
        """With no file, it doesn't take the rows, so pass costly ones as a generator."""
        if self.file:
            self.file.write(put, [*self.expired, *delete])
            self.expired.clear()

    def count(self, owner: str, kind: ItemKind, items: int, growth: int) -> None:
        self.used_bytes += growth
        self._used_by[owner] += growth
        before = self.amount(owner, kind)
        self._amounts[owner, kind] = Amount(before.items + items, before.size + growth)

    def amount(self, owner: str, kind: ItemKind) -> Amount:
        return self._amounts.get((owner, kind)) or Amount()

    def _refusal(self, owner: str, growth: int) -> StoreFull | None:
        if growth > 0 and self.used_bytes + growth > self._max_bytes:
            return StoreFull("store_full")
        if growth > 0 and self._used_by[owner] + growth > self._max_bytes_per_owner:
            return StoreFull("quota_full")
        return None
