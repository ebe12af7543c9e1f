"""Boards and their shares, which expire."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from sortedcontainers import SortedList

from service.store import records, sizes
from service.store.data_file import Key, StoredRow
from service.store.listing import entry_of
from service.store.memory.ledger import Ledger
from service.store.protocols import Clock, SavedBoard, Share


class MemoryShares:
    def __init__(self, ledger: Ledger, clock: Clock, has_board: Callable[[str, str], bool]) -> None:
        self._ledger, self._clock, self._has_board = ledger, clock, has_board
        self._shares: dict[str, Share] = {}
        self._digests_of: dict[tuple[str, str], set[str]] = {}

    async def put(self, digest: str, share: Share, board: SavedBoard, most: int) -> bool:
        async with self._ledger.turn:
            if len(await self.of_board(share.owner, board.id)) >= most:
                return False
            self._ledger.make_room(share.owner, sizes.SHARE_BYTES)
            # If the board has just gone, the token opens nothing, as if it had gone just after.
            if self._has_board(share.owner, board.id):
                row = StoredRow("shares", share.owner, digest, records.dump_share(share))
                self._ledger.commit([row])
                self.add(digest, share)
        return True

    async def get(self, digest: str) -> Share | None:
        share = self._shares.get(digest)
        return None if share and share.ends_at and share.ends_at <= self._clock.now() else share

    async def of_board(self, owner: str, board_id: str) -> dict[str, Share]:
        digests = self._digests_of.get((owner, board_id), ())
        return {digest: share for digest in digests if (share := await self.get(digest))}

    async def delete(self, digest: str, share: Share) -> None:
        async with self._ledger.turn:
            if digest in self._shares:
                self._ledger.commit(delete=[("shares", share.owner, digest)])
                self.remove(digest)

    def add(self, digest: str, share: Share) -> None:
        self._shares[digest] = share
        self._digests_of.setdefault((share.owner, share.board_id), set()).add(digest)
        if share.ends_at:
            self._ledger.expiries[share.ends_at, digest] = partial(self.remove, digest)
        self._ledger.count(share.owner, "shares", 1, sizes.SHARE_BYTES)

    def remove(self, digest: str) -> list[Key]:
        share = self._shares.pop(digest)
        board = share.owner, share.board_id
        self._digests_of[board].remove(digest)
        if not self._digests_of[board]:
            del self._digests_of[board]
        if share.ends_at:
            del self._ledger.expiries[share.ends_at, digest]
        self._ledger.count(share.owner, "shares", -1, -sizes.SHARE_BYTES)
        return [("shares", share.owner, digest)]

    def keys_of(self, owner: str, board_id: str) -> list[Key]:
        return [("shares", owner, digest) for digest in self._digests_of.get((owner, board_id), ())]


class MemoryBoards:
    def __init__(self, ledger: Ledger, clock: Clock) -> None:
        self._ledger, self._clock = ledger, clock
        # Each board has its size and its entry in the owner's list beside it.
        self._boards: dict[tuple[str, str], tuple[SavedBoard, int, str]] = {}
        self._entries: defaultdict[str, SortedList[str]] = defaultdict(SortedList)
        self.shares = MemoryShares(ledger, clock, lambda *key: key in self._boards)

    async def put(self, owner: str, saved: SavedBoard) -> None:
        async with self._ledger.turn:
            self._ledger.make_room(owner, size := sizes.board_size(saved))
            self._ledger.commit(_rows(owner, saved))
            self.add(owner, saved, size)

    async def get(self, owner: str, board_id: str) -> SavedBoard | None:
        kept = self._boards.get((owner, board_id))
        return kept[0] if kept and kept[0].expires_at > self._clock.now() else None

    async def change(
        self, owner: str, board_id: str, change: Callable[[SavedBoard], SavedBoard]
    ) -> SavedBoard | None:
        async with self._ledger.turn:
            if not (old := await self.get(owner, board_id)):
                return None
            size = sizes.board_size(new := change(old))
            self._ledger.make_room(owner, size - sizes.board_size(old))
            if (owner, board_id) not in self._boards:  # It expired, and was swept to make room.
                return None
            self._ledger.commit(_rows(owner, new))
            self._forget(owner, board_id)
            self.add(owner, new, size)
            return new

    async def delete(self, owner: str, board_id: str) -> bool:
        async with self._ledger.turn:
            if saved := await self.get(owner, board_id):
                self._ledger.commit(delete=self._keys(owner, board_id))
                self._remove(owner, board_id)
            return saved is not None

    async def entries(self, owner: str, ranges: Sequence[tuple[str, str]], most: int) -> list[str]:
        await self._ledger.sweep_all()
        between = partial(self._entries[owner].irange, inclusive=(False, False), reverse=True)
        return [entry for bounds in ranges for entry in islice(between(*bounds), most)]

    def add(self, owner: str, saved: SavedBoard, size: int) -> None:
        self._boards[owner, saved.id] = saved, size, (entry := entry_of(saved))
        self._entries[owner].add(entry)
        self._ledger.expiries[saved.expires_at, saved.id] = lambda: self._remove(owner, saved.id)
        self._ledger.count(owner, "boards", 1, size)

    def _remove(self, owner: str, board_id: str) -> list[Key]:
        keys = self._keys(owner, board_id)
        for _, _, digest in keys[1:]:
            self.shares.remove(digest)
        self._forget(owner, board_id)
        return keys

    def _forget(self, owner: str, board_id: str) -> None:
        saved, size, entry = self._boards.pop((owner, board_id))
        self._entries[owner].remove(entry)
        del self._ledger.expiries[saved.expires_at, saved.id]
        self._ledger.count(owner, "boards", -1, -size)

    def _keys(self, owner: str, board_id: str) -> list[Key]:
        return [("boards", owner, board_id), *self.shares.keys_of(owner, board_id)]


def _rows(owner: str, saved: SavedBoard) -> Iterator[StoredRow]:
    yield StoredRow("boards", owner, saved.id, records.dump_board(saved))
