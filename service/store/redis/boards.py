"""Boards, and each owner's list of them. Redis itself removes a board when it expires."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from service.errors import Refusal, StoreUnavailable
from service.store import records
from service.store.listing import entry_of
from service.store.migrations import is_old, migrate_board
from service.store.protocols import SavedBoard
from service.store.redis.connection import Connection, key
from service.store.redis.quota import RedisQuota
from service.store.redis.shares import RedisShares, share_key, shares_key
from service.store.sizes import SHARE_BYTES, board_size

_PRUNED_AT_ONCE = 100
_MIGRATED_AT_ONCE = 20

# In each script, KEYS starts with the owner's entries in their order, and the same by expiry.
# ARGV starts with the time now, in ms.
_PRUNE = f"""
local function unlist(entry)
  redis.call('ZREM', KEYS[1], entry)
  redis.call('ZREM', KEYS[2], entry)
end
local function prune()
  local expired = redis.call('ZRANGEBYSCORE', KEYS[2], 0, ARGV[1], 'LIMIT', 0, {_PRUNED_AT_ONCE})
  for _, entry in ipairs(expired) do unlist(entry) end
  return #expired
end
"""
# Further KEYS: the board, the set of its shares' digests, and each of those shares.
# Further ARGV: the old record and entry, the new ones, the lifetime in ms, the number of digests in
# the set, and each share's lifetime. With no lifetime, the board keeps the one that it has.
# It returns false if someone else wrote first.
_WRITE = f"""{_PRUNE}
if (redis.call('GET', KEYS[3]) or '') ~= ARGV[2] then return false end
if ARGV[6] == '' then
  redis.call('SET', KEYS[3], ARGV[4], 'KEEPTTL')
else
  if redis.call('SCARD', KEYS[4]) ~= tonumber(ARGV[7]) then return false end
  redis.call('SET', KEYS[3], ARGV[4], 'PX', ARGV[6])
  redis.call('PEXPIRE', KEYS[4], ARGV[6])
  for at = 5, #KEYS do redis.call('PEXPIRE', KEYS[at], ARGV[at + 3]) end
end
local lifetime = redis.call('PTTL', KEYS[3])
unlist(ARGV[3])
redis.call('ZADD', KEYS[1], 0, ARGV[5])
redis.call('ZADD', KEYS[2], lifetime < 0 and '+inf' or ARGV[1] + lifetime, ARGV[5])
prune()
return true
"""
# Further KEYS: the board and its set of digests. Further ARGV: its record and its entry.
_DELETE = f"""{_PRUNE}
if redis.call('GET', KEYS[3]) ~= ARGV[2] then return false end
local digests = redis.call('SMEMBERS', KEYS[4])
redis.call('DEL', KEYS[3], KEYS[4])
unlist(ARGV[3])
return digests
"""
# Further ARGV: the most entries for a range, and each range's bounds. It returns false if there may
# be more to prune.
_READ_ENTRIES = f"""{_PRUNE}
if prune() == {_PRUNED_AT_ONCE} then return false end
local found = {{}}
for at = 3, #ARGV, 2 do
  local low, high = '(' .. ARGV[at], '(' .. ARGV[at + 1]
  table.insert(found, redis.call('ZREVRANGEBYLEX', KEYS[1], high, low, 'LIMIT', 0, ARGV[2]))
end
return found
"""
# A full Redis allows a deletion, and then all the rest of a script. Boards must be listed even
# then, since that is how their owner finds some to delete.
_EVEN_IF_FULL = "redis.call('ZREM', KEYS[1], '')"


class _Stored(NamedTuple):
    record: bytes
    saved: SavedBoard
    is_old: bool


class RedisBoards:
    def __init__(self, redis: Connection, quota: RedisQuota, shares: RedisShares) -> None:
        self._redis, self._quota, self._shares = redis, quota, shares

    async def put(self, owner: str, saved: SavedBoard) -> None:
        await self._write(owner, None, saved, {}, 0)

    async def get(self, owner: str, board_id: str) -> SavedBoard | None:
        stored = await self._read(owner, board_id)
        if stored and stored.is_old:
            with suppress(Refusal):  # Reads still work while Redis refuses writes.
                await self._migrate(owner, stored)
        return stored and stored.saved

    async def change(
        self, owner: str, board_id: str, change: Callable[[SavedBoard], SavedBoard]
    ) -> SavedBoard | None:
        while True:
            # Shares come first, since one in an older format is migrated by its board's old expiry.
            digests = await self._shares.digests_of(owner, board_id)
            shares = await self._shares.with_digests(digests)
            if not (old := await self._read(owner, board_id)):
                return None
            new = change(old.saved)
            expiries = {digest: share.expiry(new) for digest, share in shares.items()}
            if await self._write(owner, old, new, expiries, len(digests)):
                for digest, expiry in expiries.items():
                    await self._quota.count(owner, f"share:{digest}", SHARE_BYTES, expiry)
                return new

    async def delete(self, owner: str, board_id: str) -> bool:
        keys = _board_keys(owner, board_id)
        while data := await self._redis.call("GET", keys[0]):
            entry = ""
            with suppress(StoreUnavailable):  # A board that can't be read can still be deleted.
                entry = entry_of(board_in(data))
            if (digests := await self._run(_DELETE, owner, keys, data, entry)) is not None:
                await self._quota.count(owner, f"board:{board_id}", 0)
                for digest in digests:
                    await self._shares.remove(owner, digest.decode())
                return True
        return False

    async def entries(self, owner: str, ranges: Sequence[tuple[str, str]], most: int) -> list[str]:
        if not await self._redis.call("EXISTS", key(owner, "all-listed")):
            await self._list_older_boards(owner)
        bounds, found = [bound for pair in ranges for bound in pair], None
        while found is None:
            found = await self._run(_READ_ENTRIES, owner, (), most, *bounds)
        return [entry.decode() for entries in found for entry in entries]

    async def _list_older_boards(self, owner: str) -> None:
        """Older formats had no list. A board joins it when it is migrated, so this migrates all."""
        stored = self._redis.strings(key(owner, "board", ""))
        old = [_stored(data) async for _, data in stored if is_old(records.decode(data))]
        for at in range(0, len(old), _MIGRATED_AT_ONCE):
            some = old[at : at + _MIGRATED_AT_ONCE]
            await asyncio.gather(*(self._migrate(owner, each) for each in some))
        marking = f"{_EVEN_IF_FULL} redis.call('SET', KEYS[3], 1)"
        await self._run(marking, owner, [key(owner, "all-listed")])

    async def _read(self, owner: str, board_id: str) -> _Stored | None:
        data = await self._redis.call("GET", key(owner, "board", board_id))
        return _stored(data) if data else None

    async def _migrate(self, owner: str, old: _Stored) -> None:
        arguments = *_old_arguments(old), *_new_arguments(old.saved), ""
        await self._run(_EVEN_IF_FULL + _WRITE, owner, _board_keys(owner, old.saved.id), *arguments)

    async def _write(
        self,
        owner: str,
        old: _Stored | None,
        new: SavedBoard,
        expiries: dict[str, datetime],
        digest_count: int,
    ) -> bool:
        """`expiries` has the new expiry of each live share, by its digest."""
        keys = [*_board_keys(owner, new.id), *map(share_key, expiries)]
        lifetime, *of_shares = map(self._quota.lifetime_ms, (new.expires_at, *expiries.values()))
        arguments = *_old_arguments(old), *_new_arguments(new), lifetime, digest_count
        async with self._quota.charging(owner, f"board:{new.id}", board_size(new), new.expires_at):
            return bool(await self._run(_WRITE, owner, keys, *arguments, *of_shares))

    async def _run(
        self, script: str, owner: str, keys: Sequence[str], *arguments: str | bytes | int
    ) -> Any:
        lists = key(owner, "list"), key(owner, "list-expiries")
        return await self._redis.script(script, [*lists, *keys], self._quota.now_ms(), *arguments)


def _board_keys(owner: str, board_id: str) -> tuple[str, str]:
    return key(owner, "board", board_id), shares_key(owner, board_id)


def _old_arguments(old: _Stored | None) -> tuple[bytes, str]:
    return (old.record, entry_of(old.saved)) if old else (b"", "")


def _new_arguments(new: SavedBoard) -> tuple[bytes, str]:
    return records.dump_board(new), entry_of(new)


def board_in(data: bytes) -> SavedBoard:
    return _stored(data).saved


def _stored(data: bytes) -> _Stored:
    was_old = is_old(record := records.decode(data))
    return _Stored(data, records.load_board(migrate_board(record) if was_old else record), was_old)
