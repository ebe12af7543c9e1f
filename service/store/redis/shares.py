"""Shares. Each has the lifetime that it or its board has left, so Redis itself removes it."""

from collections.abc import Sequence
from functools import partial

from service.store import records
from service.store.migrations import is_old, migrate_share
from service.store.protocols import SavedBoard, Share
from service.store.redis.connection import Connection, key
from service.store.redis.quota import RedisQuota
from service.store.redis.upgrading import upgraded
from service.store.sizes import SHARE_BYTES

# KEYS: the board, the set of its shares' digests, the new share, and then each share in that set.
# ARGV: the most shares allowed, the record, and its own lifetime in ms or 0; then each digest.
# It returns 0 only if the board has too many shares. If the board has just gone, it stores nothing
# and reports success. That is safe: the token opens nothing, as if the board had gone just after.
_PUT = """
local board_lifetime = redis.call('PTTL', KEYS[1])
if board_lifetime <= 0 then return 1 end
local own = ARGV[3] == '0' and board_lifetime or tonumber(ARGV[3])
redis.call('SET', KEYS[3], ARGV[2], 'PX', math.min(own, board_lifetime))
for at = 4, #KEYS do
  if redis.call('EXISTS', KEYS[at]) == 0 then redis.call('SREM', KEYS[2], ARGV[at + 1]) end
end
if redis.call('SCARD', KEYS[2]) >= tonumber(ARGV[1]) then
  redis.call('DEL', KEYS[3])
  return 0
end
redis.call('SADD', KEYS[2], ARGV[4])
return redis.call('PEXPIRE', KEYS[2], board_lifetime)
"""


class RedisShares:
    def __init__(self, redis: Connection, quota: RedisQuota) -> None:
        self._redis, self._quota = redis, quota

    async def put(self, digest: str, share: Share, board: SavedBoard, most: int) -> bool:
        owner, item = share.owner, f"share:{digest}"
        digests = [digest, *await self.digests_of(owner, board.id)]
        keys = [
            key(owner, "board", board.id),
            shares_key(owner, board.id),
            *map(share_key, digests),
        ]
        lifetime = self._quota.lifetime_ms(share.ends_at) if share.ends_at else 0
        async with self._quota.charging(owner, item, SHARE_BYTES, share.expiry(board)):
            if await self._redis.script(
                _PUT, keys, most, records.dump_share(share), lifetime, *digests
            ):
                return True
        await self._quota.count(owner, item, 0)
        return False

    async def get(self, digest: str) -> Share | None:
        if not (data := await self._redis.call("GET", share_key(digest))):
            return None
        if is_old(record := records.decode(data)):
            board = await self._redis.call("GET", key(record["owner"], "board", record["board"]))
            migrate = partial(migrate_share, board=board and records.decode(board))
            record = await upgraded(self._redis, data, migrate, share_key(digest))
        return records.load_share(record)

    async def of_board(self, owner: str, board_id: str) -> dict[str, Share]:
        return await self.with_digests(await self.digests_of(owner, board_id))

    async def delete(self, digest: str, share: Share) -> None:
        await self.remove(share.owner, digest)

    async def digests_of(self, owner: str, board_id: str) -> list[str]:
        """Some of these shares may have ended."""
        return [
            each.decode()
            for each in await self._redis.call("SMEMBERS", shares_key(owner, board_id))
        ]

    async def with_digests(self, digests: Sequence[str]) -> dict[str, Share]:
        return {digest: share for digest in digests if (share := await self.get(digest))}

    async def remove(self, owner: str, digest: str) -> None:
        await self._redis.call("DEL", share_key(digest))
        await self._quota.count(owner, f"share:{digest}", 0)


def shares_key(owner: str, board_id: str) -> str:
    return key(owner, "shares", board_id)


def share_key(digest: str) -> str:
    return key("", "share", digest)  # It has no owner, because a token doesn't say whose it is.
