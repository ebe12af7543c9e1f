"""Finds dictionaries by name, and loads their indexes. A user's own hides a built-in one."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from contextvars import Context
from functools import cache, partial

from service.dictionaries import shipped
from service.dictionaries.building import Upload, build_stored, build_upload
from service.dictionaries.index_cache import IndexCache
from service.dictionaries.suggestions import dictionary_meant
from service.errors import Cause, DictionaryNotFound, Fault, UnknownDictionary, because
from service.languages import LANGUAGES
from service.runtime.caller import Caller
from service.runtime.scheduler import Scheduler
from service.runtime.worker_process import Allowance
from service.runtime.workers import Workers
from service.solver import kernel
from service.solver.words.index import WordIndex
from service.store.protocols import DictionaryEntry, Store

_TIMES_THE_DEADLINE = 1 if kernel.COMPILED else 5  # An interpreted kernel builds far more slowly.
# What is stored was within the limits of its day, and must open whatever they are now.
_ALLOWED_WHEN_STORED = Allowance(seconds=24 * 3600, max_bytes=1 << 40)
_UNPACKED_RATIO = 4


class Dictionaries:
    def __init__(
        self, store: Store, scheduler: Scheduler, workers: Workers, indexes: IndexCache
    ) -> None:
        self._store = store
        self._scheduler = scheduler
        self._workers = workers
        self._cache = indexes
        self._loads: dict[Hashable, asyncio.Task[WordIndex]] = {}

    async def entries(self, owner: str) -> list[DictionaryEntry]:
        own = {entry.name: entry for entry in await self._store.dictionaries.entries(owner)}
        built_in = [entry for name, entry in _built_in().items() if name not in own]
        return built_in + [own[name] for name in sorted(own)]

    async def find(self, owner: str, name: str) -> DictionaryEntry | None:
        return await self._store.dictionaries.get(owner, name) or _built_in().get(name)

    async def entry(self, owner: str, name: str) -> DictionaryEntry:
        if entry := await self.find(owner, name):
            return entry
        raise DictionaryNotFound.of(cause=_absent(name, "name"))

    async def index(self, owner: str, entry: DictionaryEntry) -> WordIndex:
        if entry.is_built_in:
            return await self.shipped_index(shipped.DICTIONARIES[entry.name])
        key, load = (entry.digest, entry.alphabet), partial(self._load_own, owner, entry.name)
        return self._cache.get(key) or await self._load_once((owner, entry.name, key), load)

    async def shipped_index(self, words: shipped.ShippedList) -> WordIndex:
        load = partial(self._load_shipped, words)
        return self._cache.get(words) or await self._load_once(words, load)

    async def upload(self, caller: Caller, upload: Upload) -> tuple[DictionaryEntry, bool]:
        """Returns the entry, and whether the name is new."""
        seconds, max_bytes = self._workers.allowance
        entry, packed_words, index = await self._workers.run(
            caller,
            partial(build_upload, upload, self._cache.max_index_bytes),
            len(upload.file.data),
            Allowance(seconds * _TIMES_THE_DEADLINE, max_bytes),
        )
        # What comes from a worker is a copy, and dictionaries can share their language's alphabet.
        entry = entry._replace(alphabet=upload.speller.alphabet)
        is_new = await self._store.dictionaries.put(caller.owner, entry, packed_words)
        self._cache.put((entry.digest, entry.alphabet), index)
        return entry, is_new

    async def delete(self, owner: str, name: str) -> None:
        if not await self._store.dictionaries.delete(owner, name):
            raise DictionaryNotFound("no_own_dictionary", name=name)

    async def _load_once(
        self, key: Hashable, load: Callable[[], Coroutine[None, None, WordIndex]]
    ) -> WordIndex:
        """All who need the index wait for one load, which goes on if the first of them leaves."""
        if key not in self._loads:
            self._loads[key] = asyncio.create_task(load(), context=Context())
            self._loads[key].add_done_callback(lambda _: self._loads.pop(key))
        return await asyncio.shield(self._loads[key])

    async def _load_shipped(self, words: shipped.ShippedList) -> WordIndex:
        self._cache.put(words, index := await self._scheduler.load(words.load))
        return index

    async def _load_own(self, owner: str, name: str) -> WordIndex:
        saved = await self._store.dictionaries.get_words(owner, name)
        if saved is None:
            raise unknown_dictionary(name, "dictionary")
        entry, packed_words = saved
        job = partial(build_stored, packed_words, entry.alphabet)
        size = len(packed_words) * _UNPACKED_RATIO
        index = await self._workers.run(Caller(owner), job, size, _ALLOWED_WHEN_STORED)
        self._cache.put((entry.digest, entry.alphabet), index)
        return index


def unknown_dictionary(name: str, field: str) -> UnknownDictionary:
    return UnknownDictionary.of([Fault((field,), _absent(name, field))])


@cache
def _built_in() -> dict[str, DictionaryEntry]:
    return {
        name: DictionaryEntry(
            name, "", words.word_count, 0, [], words.language, LANGUAGES[words.language].alphabet
        )
        for name, words in shipped.DICTIONARIES.items()
    }


def _absent(name: str, field: str) -> Cause:
    code, meant = name.removesuffix("-common"), dictionary_meant(name, field)
    path = f"/dictionaries/{name}" + (f"?language={code}" if code in LANGUAGES else "")
    return because("no_dictionary", name=name, likely=[meant] if meant else [], path=path)
