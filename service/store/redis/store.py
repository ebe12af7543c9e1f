"""Puts the kinds together, over one connection and one quota."""

from datetime import datetime

from service.store import sizes
from service.store.changes import Threads
from service.store.protocols import Clock, Store
from service.store.redis.boards import RedisBoards, RedisShares
from service.store.redis.connection import Connection
from service.store.redis.dictionaries import RedisDictionaries
from service.store.redis.keymaps import RedisKeymaps
from service.store.redis.quota import RedisQuota


class RedisStore(Store):
    def __init__(
        self, redis: Connection, cache_bytes: int, max_bytes_per_owner: int | None, threads: Threads
    ) -> None:
        self.name, self.clock, self._redis = "redis", Clock(), redis
        quota = self._quota = RedisQuota(redis, max_bytes_per_owner, self.clock, self._recount)
        self.boards = RedisBoards(redis, quota)
        self.shares = RedisShares(redis, quota)
        self.keymaps = RedisKeymaps(redis, quota, cache_bytes, threads)
        self.dictionaries = RedisDictionaries(redis, quota)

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
