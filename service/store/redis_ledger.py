"""Counts what each owner has in Redis, so that replicas can hold them all to one cap."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from service.errors import Refusal
from service.store.redis_link import RedisLink, key
from service.store.sizes import share_full

# KEYS are a hash of sizes by item, with their sum under '', and the items' expiries.
# ARGV: the item, its new size, its lifetime in ms or 0, and the cap or 0 for none.
# It starts with a deletion, which a full Redis allows, and so lets the rest through.
_CHARGE = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function resize(item, size)
  local old = tonumber(redis.call('HGET', KEYS[1], item) or 0)
  redis.call('HDEL', KEYS[1], item)
  if size > 0 then redis.call('HSET', KEYS[1], item, size)
  else redis.call('ZREM', KEYS[2], item) end
  return old, redis.call('HINCRBY', KEYS[1], '', size - old)
end
for _, item in ipairs(redis.call('ZRANGEBYSCORE', KEYS[2], 0, now)) do resize(item, 0) end
local size, lifetime, cap = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local old, total = resize(ARGV[1], size)
if cap > 0 and size > old and total > cap then
  resize(ARGV[1], old)
  return false
end
if lifetime > 0 then redis.call('ZADD', KEYS[2], now + lifetime, ARGV[1]) end
return old
"""


class Ledger:
    """An item is a key's name after its owner, such as `board:ID`. With no cap, it does nothing."""

    def __init__(self, link: RedisLink, cap: int | None) -> None:
        self._link = link
        self.cap = cap

    @asynccontextmanager
    async def charging(
        self, owner: str, item: str, size: int, lifetime_ms: int = 0
    ) -> AsyncIterator[None]:
        """Around a write. If the process dies in between, the owner is charged too much."""
        old = await self._charge(owner, item, size, lifetime_ms, self.cap or 0)
        if old is None:
            raise share_full()
        try:
            yield
        except Refusal:
            with suppress(Refusal):
                await self.note(owner, item, old)
            raise

    async def note(self, owner: str, item: str, size: int, lifetime_ms: int = 0) -> None:
        await self._charge(owner, item, size, lifetime_ms, 0)

    async def items(self, owner: str) -> set[str]:
        return {item.decode() for item in await self._link.call("HKEYS", key(owner, "sizes"))} - {
            ""
        }

    async def _charge(self, owner: str, item: str, *numbers: int) -> int | None:
        if not self.cap:
            return 0
        keys = key(owner, "sizes"), key(owner, "expiries")
        old: int | None = await self._link.script(_CHARGE, keys, item, *numbers)
        return old
