"""Keymaps in Redis, each mirrored in this process so that it can be searched.

Every write gives the keymap a new random *revision*. A read compares revisions, so it is never
stale. A write goes through only if its revision is still the current one. A short log of changes
lets a mirror catch up without loading everything.
"""

import asyncio
import random
import secrets
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from time import monotonic
from weakref import WeakValueDictionary

from service.combos.keymap import Change, Combo, Keymap, Plan
from service.errors import Busy, Refusal, StoreUnavailable
from service.store import records
from service.store.changes import Edit, Threads
from service.store.migrations import is_old, migrate_keymap
from service.store.redis.connection import Connection, key
from service.store.redis.quota import RedisQuota
from service.store.sizes import KEYMAP_BYTES, keymap_size

_LOG_LENGTH = 100
_MAX_LOGGED_BYTES = 16_384
_MIRROR_BYTES = 2000
_MOST_ATTEMPTS = 100
_IN_USE_SECONDS = 60
_OVERRUN = 3
_UNKNOWN = b"unknown"

# KEYS are the revision, the hash of combos and the log. An empty keymap has none of them.
# Combos travel as lines of one string, since the client is slow to pack and parse many.
_READ_LOG = "return {redis.call('GET', KEYS[1]) or '', redis.call('LRANGE', KEYS[3], 0, -1)}"
_READ_ALL = r"""
local combos = table.concat(redis.call('HVALS', KEYS[2]), '\n')
return {redis.call('GET', KEYS[1]) or '', combos, redis.call('LRANGE', KEYS[3], 0, -1)}
"""
# ARGV: the old and the new revision, whether to log the change, and the change. A line of that has
# an id, and then a space and a record if the combo is put, or nothing if it is removed.
# Redis checks its memory at a script's first write alone, so when full it refuses the puts
# whole and still allows removals.
_IF_CURRENT = "if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return false end"
_APPLY = rf"""
for id, record in ARGV[4]:gmatch('([^ \n]+) ?([^\n]*)\n') do
  if record ~= '' then redis.call('HSET', KEYS[2], id, record)
  else redis.call('HDEL', KEYS[2], id) end
end
if redis.call('EXISTS', KEYS[2]) == 0 then
  redis.call('DEL', KEYS[1], KEYS[3])
  return ''
end
redis.call('SET', KEYS[1], ARGV[2])
if ARGV[3] == '1' then
  redis.call('RPUSH', KEYS[3], ARGV[1] .. ' ' .. ARGV[2] .. ' ' .. ARGV[4])
  redis.call('LTRIM', KEYS[3], -{_LOG_LENGTH}, -1)
end
return ARGV[2]
"""
_WRITE = _IF_CURRENT + _APPLY
# It replaces a keymap of an older format. A full Redis allows the deletion, and then all the rest.
# Call `check_writes` first, since a script that is refused a command midway is not undone.
_REWRITE = f"{_IF_CURRENT} redis.call('DEL', KEYS[2], KEYS[3]) {_APPLY}"


class _Mirror:
    def __init__(self, owner: str, name: str) -> None:
        self.owner = owner
        self.name = name
        self.used_at = 0.0
        self.keys = [key(owner, part, name) for part in ("revision", "combos", "changes")]
        self.revision = b""
        self.keymap = Keymap()
        self.lock = asyncio.Lock()


class _KeptMirrors:
    """Keeps mirrors alive. Those in use may overrun the limit, as a large one is slow to reload."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._bytes = 0
        self._kept: OrderedDict[_Mirror, int] = OrderedDict()  # The latest used comes last.

    def use(self, mirror: _Mirror) -> None:
        mirror.used_at = monotonic()
        if mirror in self._kept:
            self._kept.move_to_end(mirror)

    def keep(self, mirror: _Mirror) -> None:
        self._bytes -= self._kept.pop(mirror, 0)
        size = _MIRROR_BYTES + mirror.keymap.size
        while self._kept and self._bytes + size > self._max_bytes:
            is_idle = next(iter(self._kept)).used_at < monotonic() - _IN_USE_SECONDS
            if not is_idle and self._bytes + size <= self._max_bytes * _OVERRUN:
                break
            # If all are in use we drop the latest. Dropping the oldest would reload each in turn.
            self._bytes -= self._kept.popitem(last=not is_idle)[1]
        self._kept[mirror] = size
        self._bytes += size


class RedisKeymaps:
    def __init__(
        self, redis: Connection, quota: RedisQuota, cache_bytes: int, threads: Threads
    ) -> None:
        self._redis, self._quota, self._threads = redis, quota, threads
        self._mirrors: WeakValueDictionary[tuple[str, str], _Mirror] = WeakValueDictionary()
        self._kept = _KeptMirrors(cache_bytes)

    async def get(self, owner: str, name: str) -> Keymap:
        mirror = self._mirror(owner, name)
        revision = await self._redis.call("GET", mirror.keys[0]) or b""
        if revision != mirror.revision:
            async with self._locked(mirror):
                if revision != mirror.revision:
                    await self._catch_up(mirror)
        return mirror.keymap

    async def names(self, owner: str) -> set[str]:
        return await self._redis.names(owner, "combos")

    async def edit(self, owner: str, name: str, plan: Plan) -> Keymap:
        await self._quota.recount_once(owner)  # It reads keymaps, so it can't wait for the lock.
        mirror = self._mirror(owner, name)
        async with self._locked(mirror):
            for attempt in range(_MOST_ATTEMPTS):
                if (await self._redis.call("GET", mirror.keys[0]) or b"") != mirror.revision:
                    await self._catch_up(mirror)
                edit = await Edit.planned(plan, mirror.keymap, self._threads)
                if not (edit.change.put or edit.change.remove) or await self._write(mirror, edit):
                    return mirror.keymap
                await asyncio.sleep(random.uniform(0, min(attempt, 10) / 1000))
        raise Busy("keymap_contended")

    def _mirror(self, owner: str, name: str) -> _Mirror:
        mirror = self._mirrors.get((owner, name))
        if mirror is None:
            mirror = self._mirrors[owner, name] = _Mirror(owner, name)
        self._kept.use(mirror)
        return mirror

    @asynccontextmanager
    async def _locked(self, mirror: _Mirror) -> AsyncIterator[None]:
        """The wait for the lock has no limit, because a large keymap is slow to build."""
        had_to_wait = mirror.lock.locked()
        async with mirror.lock:
            if had_to_wait and not self._redis.was_up:
                # Redis failed while we waited, so fail now. Otherwise each waiting request would
                # time out in turn.
                raise StoreUnavailable(self._redis.failure)
            try:
                yield
            finally:
                self._kept.keep(mirror)

    async def _catch_up(self, mirror: _Mirror) -> None:
        revision, log = await self._redis.script(_READ_LOG, mirror.keys)
        for entry in log if mirror.revision else ():
            parent, child, lines = entry.split(b" ", 2)
            if parent == mirror.revision:
                mirror.keymap.apply(_change_in(lines, mirror))
                mirror.revision = child
                await asyncio.sleep(0)  # A whole log is too much to apply at one go.
        if mirror.revision != revision:
            await self._load(mirror)

    async def _load(self, mirror: _Mirror) -> None:
        revision, combos, log = await self._redis.script(_READ_ALL, mirror.keys)
        keymap, migrated = await self._threads.load(lambda: _loaded(combos, log, revision))
        if migrated is not None:
            arguments, revision = (revision, _new_revision(), 0, migrated), None
            with suppress(Refusal):  # Reads still work while Redis refuses writes.
                await self._redis.check_writes()
                revision = await self._redis.script(_REWRITE, mirror.keys, *arguments)
        # If the migration wasn't written there is no revision, so the next request loads again.
        mirror.keymap, mirror.revision = keymap, _UNKNOWN if revision is None else revision

    async def _write(self, mirror: _Mirror, edit: Edit) -> bool:
        """Returns False, having changed nothing, if the mirror is behind."""
        item, lines = f"combos:{mirror.name}", await edit.compute(lambda _, change: _lines(change))
        arguments = mirror.revision, _new_revision(), int(len(lines) <= _MAX_LOGGED_BYTES), lines
        size = KEYMAP_BYTES + mirror.keymap.size
        if self._quota.cap:
            size += await edit.compute(Keymap.growth)
        async with self._quota.charging(mirror.owner, item, size):
            written = await self._redis.script(_WRITE, mirror.keys, *arguments)
        if written is None:
            return False
        mirror.keymap = await edit.apply()
        mirror.revision = written
        await self._quota.count(mirror.owner, item, keymap_size(mirror.keymap))
        return True


async def read_keymap(redis: Connection, owner: str, name: str) -> Keymap:
    """Reads a keymap with no mirror, and writes no migration back."""
    revision, combos, log = await redis.script(_READ_ALL, _Mirror(owner, name).keys)
    return _loaded(combos, log, revision)[0]


def _new_revision() -> bytes:
    return secrets.token_hex(8).encode()


def _lines(change: Change) -> bytes:
    puts = (b"%b %b\n" % (combo.id.encode(), records.dump_combo(combo)) for combo in change.put)
    return b"".join(puts) + "".join(f"{combo.id}\n" for combo in change.remove).encode()


def _change_in(lines: bytes, mirror: _Mirror) -> Change:
    put: list[Combo] = []
    remove: list[Combo] = []
    for line in lines.splitlines():
        combo_id, _, data = line.partition(b" ")
        if data:
            put.append(records.load_combo(records.decode(data)))
        elif combo := mirror.keymap.with_id(combo_id.decode()):
            remove.append(combo)
    return Change(put, remove)


def _loaded(combos: bytes, log: Sequence[bytes], revision: bytes) -> tuple[Keymap, bytes | None]:
    """Returns the keymap and, if it was in an older format, the lines that write it anew."""
    stored = list(map(records.decode, combos.splitlines()))
    was_old = any(map(is_old, stored))
    current = migrate_keymap(stored, log, revision) if was_old else stored
    keymap = Keymap(map(records.load_combo, current))
    return keymap, _lines(Change(list(keymap))) if was_old else None
