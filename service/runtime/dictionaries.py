"""Dictionaries by name: the built-in ones, and users' own with a cache of their indexes."""

import asyncio
import hashlib
import zlib
from collections.abc import Awaitable, Callable
from functools import partial

from service.errors import (
    DictionaryNotFound,
    DictionaryReadOnly,
    Fault,
    InvalidFile,
    UnknownDictionary,
)
from service.formats.text import TextFile
from service.formats.word_list import Take, read_word_list
from service.runtime import shipped
from service.runtime.index_cache import IndexCache
from service.runtime.scheduler import Scheduler
from service.solver.budget import KERNEL_STEP, Budget
from service.solver.words.index import MAX_ALPHABET, TooManyLetters, WordIndex
from service.solver.words.letters import Speller
from service.store.protocol import DictionaryEntry, Store

_BUILD_STEPS = 10  # For each character.
_UNPACKED_RATIO = 4


class Dictionaries:
    def __init__(
        self, store: Store, scheduler: Scheduler, cache_bytes: int, max_letters: int
    ) -> None:
        self._store = store
        self._scheduler = scheduler
        self._max_letters = max_letters
        self._built_in: dict[str, WordIndex] = {}
        self._cache = IndexCache(cache_bytes)  # By digest.
        self._loading_built_in = asyncio.Lock()

    async def entries(self, owner: str) -> list[DictionaryEntry]:
        own = sorted(await self._store.list_dictionaries(owner))
        return [*map(_built_in_entry, shipped.LANGUAGES), *own]

    async def entry(self, owner: str, name: str) -> DictionaryEntry:
        if name in shipped.LANGUAGES:
            return _built_in_entry(name)
        if entry := await self._store.get_dictionary(owner, name):
            return entry
        raise DictionaryNotFound(_absent(name))

    async def require(self, owner: str, name: str) -> DictionaryEntry:
        """Like `entry`, for a name that a request's field gives."""
        try:
            return await self.entry(owner, name)
        except DictionaryNotFound:
            raise _unknown(name) from None

    async def index(self, owner: str, name: str) -> WordIndex:
        if name in shipped.LANGUAGES:
            return self._built_in.get(name) or await self._load_built_in(name)
        digest = (await self.require(owner, name)).digest
        load = partial(self._load_own, owner, name)
        return self._cache.get(digest) or await self._cache.load_once((owner, name, digest), load)

    async def upload(
        self, owner: str, name: str, file: TextFile, take: Take, gone: Callable[[], Awaitable[None]]
    ) -> tuple[DictionaryEntry, bool]:
        """The entry, and whether the name is new."""
        _require_writable(name)

        def read(budget: Budget) -> tuple[DictionaryEntry, bytes, WordIndex]:
            words, skipped_count, skipped = read_word_list(
                file, take, Speller(self._max_letters), budget
            )
            digest, packed_words = _packed(words)
            index = self._build(words, budget)
            entry = DictionaryEntry(name, digest, index.word_count, skipped_count, skipped)
            return entry, packed_words, index

        entry, packed_words, index = await self._scheduler.run(owner, read, gone)
        self._cache.put(entry.digest, index)
        return entry, await self._store.put_dictionary(owner, entry, packed_words)

    async def delete(self, owner: str, name: str) -> None:
        _require_writable(name)
        if not await self._store.delete_dictionary(owner, name):
            raise DictionaryNotFound(_absent(name))

    async def _load_built_in(self, name: str) -> WordIndex:
        # Outside the queue: a small request should not be refused for coming first.
        async with self._loading_built_in:
            if name not in self._built_in:
                self._built_in[name] = await asyncio.to_thread(shipped.index_of, name)
        return self._built_in[name]

    async def _load_own(self, owner: str, name: str) -> WordIndex:
        saved = await self._store.get_words(owner, name)
        if saved is None:
            raise _unknown(name)
        entry, packed_words = saved

        def load(budget: Budget) -> WordIndex:
            budget.spend_on_input(len(packed_words) * _UNPACKED_RATIO * _BUILD_STEPS)
            return self._build(zlib.decompress(packed_words).decode(), budget)

        index = await self._scheduler.run(owner, load)
        self._cache.put(entry.digest, index)
        return index

    def _build(self, words: str, budget: Budget) -> WordIndex:
        budget.spend_on_input(len(words) * _BUILD_STEPS * KERNEL_STEP)
        self._cache.make_room(WordIndex.largest_size(len(words)))
        try:
            return WordIndex(words)
        except TooManyLetters:
            raise InvalidFile(
                f"A dictionary has at most {MAX_ALPHABET} different letters; this has more. "
                "Split it by script, or solve with `words`."
            ) from None


def _packed(words: str) -> tuple[str, bytes]:
    """Their digest, and their stored form."""
    encoded = words.encode()
    return hashlib.sha256(encoded).hexdigest(), zlib.compress(encoded, 1)


def _built_in_entry(name: str) -> DictionaryEntry:
    return DictionaryEntry(name, name, shipped.summary_of(name)["word_count"], 0, [])


def _require_writable(name: str) -> None:
    if name in shipped.LANGUAGES:
        raise DictionaryReadOnly(f"The dictionary {name} is built in. Give yours another name.")


def _absent(name: str) -> str:
    return f"There is no dictionary {name}. Upload it with PUT /dictionaries/{name}."


def _unknown(name: str) -> UnknownDictionary:
    return UnknownDictionary(_absent(name), [Fault("/dictionary", _absent(name))])
