"""Boards and their shares. Redis itself removes them when they expire."""

from service.store import records
from service.store.migrations import migrate_board, migrate_share
from service.store.protocols import SavedBoard, Share
from service.store.redis.connection import Connection, key
from service.store.redis.quota import RedisQuota
from service.store.redis.upgrading import upgraded
from service.store.sizes import SHARE_BYTES, board_size

# KEYS: the board, the set of its shares' digests, the new share, and then each share in that set.
# ARGV: the most shares allowed, the record and its lifetime in ms; then the digest of each share.
# It returns 0 only if the board has too many shares. If the board has just gone, it stores nothing
# and reports success. That is safe: the token opens nothing, as if the board had gone just after.
_PUT_SHARE = """
local board_lifetime = redis.call('PTTL', KEYS[1])
if board_lifetime <= 0 then return 1 end
redis.call('SET', KEYS[3], ARGV[2], 'PX', ARGV[3])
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
_DELETE_BOARD = """
local digests = redis.call('SMEMBERS', KEYS[2])
redis.call('DEL', KEYS[2])
return {redis.call('DEL', KEYS[1]), digests}
"""


class RedisShares:
    def __init__(self, redis: Connection, quota: RedisQuota) -> None:
        self._redis, self._quota = redis, quota

    async def put(self, digest: str, share: Share, most: int) -> bool:
        owner, item, board_keys = share.owner, f"share:{digest}", _keys(share.owner, share.board_id)
        digests = [digest, *map(bytes.decode, await self._redis.call("SMEMBERS", board_keys[1]))]
        keys = [*board_keys, *map(_share_key, digests)]
        record, lifetime = records.dump_share(share), self._quota.lifetime_ms(share.expires_at)
        async with self._quota.charging(owner, item, SHARE_BYTES, share.expires_at):
            if await self._redis.script(_PUT_SHARE, keys, most, record, lifetime, *digests):
                return True
        await self._quota.count(owner, item, 0)
        return False

    async def get(self, digest: str) -> Share | None:
        if data := await self._redis.call("GET", name := _share_key(digest)):
            return records.load_share(await upgraded(self._redis, data, migrate_share, name))
        return None

    async def delete(self, digest: str, share: Share) -> None:
        await _delete_share(self._redis, self._quota, share.owner, digest)


class RedisBoards:
    def __init__(self, redis: Connection, quota: RedisQuota) -> None:
        self._redis, self._quota = redis, quota

    async def put(self, owner: str, saved: SavedBoard) -> None:
        item, record = f"board:{saved.id}", records.dump_board(saved)
        async with self._quota.charging(owner, item, board_size(saved), saved.expires_at):
            lifetime = self._quota.lifetime_ms(saved.expires_at)
            await self._redis.call("SET", key(owner, item), record, "PX", lifetime)

    async def get(self, owner: str, board_id: str) -> SavedBoard | None:
        if data := await self._redis.call("GET", name := key(owner, "board", board_id)):
            return records.load_board(await upgraded(self._redis, data, migrate_board, name))
        return None

    async def delete(self, owner: str, board_id: str) -> bool:
        was_there, digests = await self._redis.script(_DELETE_BOARD, _keys(owner, board_id))
        await self._quota.count(owner, f"board:{board_id}", 0)
        for digest in digests:
            await _delete_share(self._redis, self._quota, owner, digest.decode())
        return bool(was_there)


async def _delete_share(redis: Connection, quota: RedisQuota, owner: str, digest: str) -> None:
    await redis.call("DEL", _share_key(digest))
    await quota.count(owner, f"share:{digest}", 0)


def _keys(owner: str, board_id: str) -> tuple[str, str]:
    return key(owner, "board", board_id), key(owner, "shares", board_id)


def _share_key(digest: str) -> str:
    return key("", "share", digest)  # It has no owner, because a token doesn't say whose it is.
