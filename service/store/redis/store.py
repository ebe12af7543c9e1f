"""Puts the kinds together, over one connection and one quota."""

from datetime import datetime

from service.store import sizes
from service.store.changes import Threads
from service.store.protocols import Amount, Clock, Durability, ItemKind, Store
from service.store.redis.boards import RedisBoards, board_in
from service.store.redis.connection import Connection, key
from service.store.redis.dictionaries import RedisDictionaries
from service.store.redis.keymaps import RedisKeymaps
from service.store.redis.quota import RedisQuota
from service.store.redis.shares import RedisShares


class RedisStore(Store):
    def __init__(
        self, redis: Connection, cache_bytes: int, max_bytes_per_owner: int | None, threads: Threads
    ) -> None:
        self.name, self.clock, self._redis = "redis", Clock(), redis
        quota = self._quota = RedisQuota(redis, max_bytes_per_owner, self.clock, self._recount)
        self.max_bytes = max_bytes_per_owner
        self.shares = shares = RedisShares(redis, quota)
        self.boards = RedisBoards(redis, quota, shares)
        self.keymaps = RedisKeymaps(redis, quota, cache_bytes, threads)
        self.dictionaries = RedisDictionaries(redis, quota)

    async def usage(self, owner: str) -> dict[ItemKind, Amount]:
        """Reads all that the owner has, because with no cap nothing is counted as it is written."""
        stored, shares = self._redis.strings(key(owner, "board", "")), 0
        boards = [sizes.board_size(board_in(data)) async for _, data in stored]
        for board_id in await self._redis.names(owner, "shares"):
            shares += len(await self.shares.of_board(owner, board_id))
        names = await self.keymaps.names(owner)
        combos = {name: len(await self.keymaps.get(owner, name)) for name in names}
        keymaps = [await self._size_and_expiry(owner, f"combos:{name}") for name in combos]
        entries = await self.dictionaries.entries(owner)
        words = [await self._size_and_expiry(owner, f"words:{entry.name}") for entry in entries]
        return {
            "boards": Amount(len(boards), sum(boards)),
            "shares": Amount(shares, shares * sizes.SHARE_BYTES),
            "combos": Amount(sum(combos.values()), sum(size for size, _ in keymaps)),
            "dictionaries": Amount(len(words), sum(size for size, _ in words)),
        }

    async def durability(self) -> Durability:
        info = await self._redis.info()
        if "aof_enabled" not in info or "maxmemory_policy" not in info:
            return Durability(None, "redis store, which won't say whether writes are durable")
        cures = []
        if not info["aof_enabled"]:
            cures.append("`appendonly yes`")
        if info["maxmemory"] and info["maxmemory_policy"] != "noeviction":
            cures.append("`maxmemory-policy noeviction`")
        if cures:
            return Durability(
                False, f"redis store; writes aren't durable until it has {' and '.join(cures)}"
            )
        return Durability(True, "redis store")

    async def sweep(self) -> None:
        """Redis does this itself."""

    async def check(self) -> None:
        await self._redis.check_writes()

    async def close(self) -> None:
        await self._redis.close()

    async def _recount(self, owner: str, counted: set[str]) -> None:
        """Corrects the quota for what was stored or deleted while there was no cap."""
        stored = {f"words:{entry.name}" for entry in await self.dictionaries.entries(owner)}
        for kind in ("board", "combos"):
            stored |= {f"{kind}:{name}" for name in await self._redis.names(owner, kind)}
        for item in counted ^ stored:
            if not item.startswith("share:"):
                await self._quota.count(owner, item, *await self._size_and_expiry(owner, item))

    async def _size_and_expiry(self, owner: str, item: str) -> tuple[int, datetime | None]:
        kind, _, name = item.partition(":")
        if kind == "combos":
            return sizes.keymap_size(await self.keymaps.get(owner, name)), None
        if kind == "words":
            words = await self.dictionaries.get_words(owner, name)
            return sizes.dictionary_size(*words) if words else 0, None
        if kind == "board":
            saved = await self.boards.get(owner, name)
            return (sizes.board_size(saved), saved.expires_at) if saved else (0, None)
        # A later release may store other kinds. We can't measure them, so they count for nothing.
        return 0, None
