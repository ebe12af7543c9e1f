"""Counts what each owner has in Redis, so that replicas can hold them all to one cap."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta

from service.errors import Refusal, StoreFull
from service.store.protocols import Clock
from service.store.redis.connection import Connection, key

# KEYS are a hash of sizes by item, with their sum under '', and the items' expiries.
# ARGV: the item, its new size, the cap or 0, the time now in ms, and the item's expiry or 0.
# The script starts with a deletion, because a full Redis allows that and then all the rest.
_CHARGE = """
local function resize(item, size)
  local old = tonumber(redis.call('HGET', KEYS[1], item) or 0)
  redis.call('HDEL', KEYS[1], item)
  if size > 0 then redis.call('HSET', KEYS[1], item, size)
  else redis.call('ZREM', KEYS[2], item) end
  return old, redis.call('HINCRBY', KEYS[1], '', size - old)
end
for _, item in ipairs(redis.call('ZRANGEBYSCORE', KEYS[2], 0, ARGV[4])) do resize(item, 0) end
local size, cap = tonumber(ARGV[2]), tonumber(ARGV[3])
local old, total = resize(ARGV[1], size)
if cap > 0 and size > old and total > cap then
  resize(ARGV[1], old)
  return false
end
if ARGV[5] ~= '0' then redis.call('ZADD', KEYS[2], ARGV[5], ARGV[1]) end
return old
"""


class RedisQuota:
    """Items have names such as `board:ID`. If there is no cap, nothing is counted."""

    def __init__(
        self,
        redis: Connection,
        cap: int | None,
        clock: Clock,
        recount: Callable[[str, set[str]], Awaitable[None]],
    ) -> None:
        self.cap = cap
        self._redis, self._clock, self._recount = redis, clock, recount
        self._recounted: set[str] = set()
        self._recounting: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def charging(
        self, owner: str, item: str, size: int, expires_at: datetime | None = None
    ) -> AsyncIterator[None]:
        """Goes around a write. If the process dies in between, the owner is charged too much."""
        await self.recount_once(owner)
        old = await self.count(owner, item, size, expires_at, self.cap or 0)
        if old is None:
            raise StoreFull("quota_full")
        try:
            yield
        except Refusal:
            with suppress(Refusal):
                await self.count(owner, item, old)
            raise

    async def count(
        self, owner: str, item: str, size: int, expires_at: datetime | None = None, cap: int = 0
    ) -> int | None:
        """Sets the item's size. Returns its old size, or None if the new one would pass `cap`."""
        if not self.cap:
            return 0
        times = self.now_ms(), round(expires_at.timestamp() * 1000) if expires_at else 0
        keys = key(owner, "sizes"), key(owner, "expiries")
        old: int | None = await self._redis.script(_CHARGE, keys, item, size, cap, *times)
        return old

    async def recount_once(self, owner: str) -> None:
        if not self.cap:
            return
        async with self._recounting[owner]:
            if owner not in self._recounted:
                items = await self._redis.call("HKEYS", key(owner, "sizes"))
                await self._recount(owner, {item.decode() for item in items if item})
                self._recounted.add(owner)

    def lifetime_ms(self, expires_at: datetime) -> int:
        return max((expires_at - self._clock.now()) // timedelta(milliseconds=1), 1)

    def now_ms(self) -> int:
        return round(self._clock.now().timestamp() * 1000)
