"""Reads records from Redis, and writes any that an older release stored back in today's format."""

from collections.abc import Callable
from contextlib import suppress

from service.errors import Refusal
from service.store.migrations import is_old
from service.store.records import Record, decode, encode
from service.store.redis.connection import Connection

# ARGV: the old record, the new one and, in a hash, its field. A newer write is left alone.
_REWRITE = """
if ARGV[3] then
  if redis.call('HGET', KEYS[1], ARGV[3]) == ARGV[1] then
    redis.call('HSET', KEYS[1], ARGV[3], ARGV[2])
  end
elseif redis.call('GET', KEYS[1]) == ARGV[1] then
  redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL')
end
"""


async def upgraded(
    redis: Connection, data: bytes, migrate: Callable[[Record], Record], key: str, *field: str
) -> Record:
    """Decodes the `data` that was read from a key, or from a field of its hash."""
    if not is_old(record := decode(data)):
        return record
    record = migrate(record)
    with suppress(Refusal):  # Reads still work while Redis is full or read-only.
        await redis.script(_REWRITE, [key], data, encode(record), *field)
    return record
