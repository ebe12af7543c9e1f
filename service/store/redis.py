"""The store that replicas share: Redis or Valkey."""

from collections.abc import Callable
from datetime import timedelta

from service.solver.combos.keymap import Change, Keymap
from service.store import records
from service.store.protocol import DictionaryEntry, SavedBoard, StoreName
from service.store.redis_keymaps import RedisKeymaps
from service.store.redis_link import RedisLink, key

# KEYS are an owner's two hashes, of entries and of words. ARGV[1] is the dictionary's name.
_PUT_DICTIONARY = """
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
"""
_GET_WORDS = "return {redis.call('HGET', KEYS[1], ARGV[1]), redis.call('HGET', KEYS[2], ARGV[1])}"
_DELETE_DICTIONARY = """
redis.call('HDEL', KEYS[2], ARGV[1])
return redis.call('HDEL', KEYS[1], ARGV[1])
"""


class RedisStore:
    name: StoreName = "redis"

    def __init__(self, url: str, timeout: float, cache_bytes: int) -> None:
        self._link = RedisLink(url, timeout)
        self._keymaps = RedisKeymaps(self._link, cache_bytes)

    async def check(self) -> None:
        await self._link.call("PING")

    async def close(self) -> None:
        await self._link.close()

    async def put_board(self, owner: str, saved: SavedBoard) -> None:
        lifetime = (saved.expires_at - saved.created_at) // timedelta(milliseconds=1)
        record = records.dump_board(saved)
        await self._link.call("SET", key(owner, "board", saved.id), record, "PX", lifetime)

    async def get_board(self, owner: str, board_id: str) -> SavedBoard | None:
        record = await self._link.call("GET", key(owner, "board", board_id))
        return records.load_board(record) if record else None

    async def delete_board(self, owner: str, board_id: str) -> bool:
        return bool(await self._link.call("DEL", key(owner, "board", board_id)))

    async def get_keymap(self, owner: str, name: str) -> Keymap:
        return await self._keymaps.get(owner, name)

    async def edit_keymap(self, owner: str, name: str, plan: Callable[[Keymap], Change]) -> Keymap:
        return await self._keymaps.edit(owner, name, plan)

    async def put_dictionary(self, owner: str, entry: DictionaryEntry, packed_words: bytes) -> bool:
        arguments = entry.name, records.dump_dictionary(entry), packed_words
        return bool(await self._link.script(_PUT_DICTIONARY, _dictionary_keys(owner), *arguments))

    async def get_dictionary(self, owner: str, name: str) -> DictionaryEntry | None:
        record = await self._link.call("HGET", _dictionary_keys(owner)[0], name)
        return records.load_dictionary(record) if record else None

    async def get_words(self, owner: str, name: str) -> tuple[DictionaryEntry, bytes] | None:
        record, packed_words = await self._link.script(_GET_WORDS, _dictionary_keys(owner), name)
        return (records.load_dictionary(record), packed_words) if record and packed_words else None

    async def list_dictionaries(self, owner: str) -> list[DictionaryEntry]:
        saved = await self._link.call("HVALS", _dictionary_keys(owner)[0])
        return [records.load_dictionary(record) for record in saved]

    async def delete_dictionary(self, owner: str, name: str) -> bool:
        return bool(await self._link.script(_DELETE_DICTIONARY, _dictionary_keys(owner), name))


def _dictionary_keys(owner: str) -> tuple[str, str]:
    return key(owner, "dictionaries"), key(owner, "words")
