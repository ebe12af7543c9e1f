"""Dictionaries. Each owner has two hashes by name: one of entries, and one of their words."""

from service.store import records
from service.store.migrations import migrate_dictionary
from service.store.protocols import DictionaryEntry
from service.store.redis.connection import Connection, key
from service.store.redis.quota import RedisQuota
from service.store.redis.upgrading import upgraded
from service.store.sizes import dictionary_size

# KEYS are the two hashes. ARGV[1] is the dictionary's name.
_PUT = """
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
"""
_GET_WORDS = "return {redis.call('HGET', KEYS[1], ARGV[1]), redis.call('HGET', KEYS[2], ARGV[1])}"
_DELETE = """
redis.call('HDEL', KEYS[2], ARGV[1])
return redis.call('HDEL', KEYS[1], ARGV[1])
"""


class RedisDictionaries:
    def __init__(self, redis: Connection, quota: RedisQuota) -> None:
        self._redis, self._quota = redis, quota

    async def put(self, owner: str, entry: DictionaryEntry, packed_words: bytes) -> bool:
        arguments = entry.name, records.dump_dictionary(entry), packed_words
        size = dictionary_size(entry, packed_words)
        async with self._quota.charging(owner, f"words:{entry.name}", size):
            return bool(await self._redis.script(_PUT, _keys(owner), *arguments))

    async def get(self, owner: str, name: str) -> DictionaryEntry | None:
        data = await self._redis.call("HGET", _keys(owner)[0], name)
        return await self._entry(owner, name, data) if data else None

    async def get_words(self, owner: str, name: str) -> tuple[DictionaryEntry, bytes] | None:
        data, packed_words = await read_dictionary(self._redis, owner, name)
        return (await self._entry(owner, name, data), packed_words) if packed_words else None

    async def entries(self, owner: str) -> list[DictionaryEntry]:
        stored = await self._redis.call("HGETALL", _keys(owner)[0])
        return [await self._entry(owner, name.decode(), data) for name, data in stored.items()]

    async def delete(self, owner: str, name: str) -> bool:
        was_there = await self._redis.script(_DELETE, _keys(owner), name)
        await self._quota.count(owner, f"words:{name}", 0)
        return bool(was_there)

    async def _entry(self, owner: str, name: str, data: bytes) -> DictionaryEntry:
        record = await upgraded(self._redis, data, migrate_dictionary, _keys(owner)[0], name)
        return records.load_dictionary(record)


async def read_dictionary(redis: Connection, owner: str, name: str) -> tuple[bytes, bytes | None]:
    """Returns the stored record, and the packed words if there is such a dictionary."""
    data, packed_words = await redis.script(_GET_WORDS, _keys(owner), name)
    return data, packed_words


def _keys(owner: str) -> tuple[str, str]:
    return key(owner, "dictionaries"), key(owner, "words")
