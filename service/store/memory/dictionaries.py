"""Dictionaries. They may be large, so they are written to the file on a thread."""

from functools import partial

from service.store import records, sizes
from service.store.changes import Threads
from service.store.data_file import StoredRow
from service.store.memory.ledger import Ledger
from service.store.protocols import DictionaryEntry


class MemoryDictionaries:
    def __init__(self, ledger: Ledger, threads: Threads) -> None:
        self._ledger, self._threads = ledger, threads
        self._saved: dict[tuple[str, str], tuple[DictionaryEntry, bytes]] = {}

    async def put(self, owner: str, entry: DictionaryEntry, packed_words: bytes) -> bool:
        record = records.dump_dictionary(entry)
        row = StoredRow("dictionaries", owner, entry.name, record, packed_words)
        async with self._ledger.turn:
            old = self._saved.get((owner, entry.name))
            old_size = sizes.dictionary_size(*old) if old else 0
            self._ledger.make_room(owner, sizes.dictionary_size(entry, packed_words) - old_size)
            await self._threads.load(partial(self._ledger.commit, [row]))
            self._remove(owner, entry.name)
            self.add(owner, entry, packed_words)
            return old is None

    async def get(self, owner: str, name: str) -> DictionaryEntry | None:
        saved = self._saved.get((owner, name))
        return saved[0] if saved else None

    async def get_words(self, owner: str, name: str) -> tuple[DictionaryEntry, bytes] | None:
        return self._saved.get((owner, name))

    async def entries(self, owner: str) -> list[DictionaryEntry]:
        return [entry for (of, _), (entry, _words) in self._saved.items() if of == owner]

    async def delete(self, owner: str, name: str) -> bool:
        async with self._ledger.turn:
            if was_there := (owner, name) in self._saved:
                self._ledger.commit(delete=[("dictionaries", owner, name)])
                self._remove(owner, name)
            return was_there

    def add(self, owner: str, entry: DictionaryEntry, packed_words: bytes) -> None:
        self._saved[owner, entry.name] = entry, packed_words
        self._ledger.count(owner, "dictionaries", 1, sizes.dictionary_size(entry, packed_words))

    def _remove(self, owner: str, name: str) -> None:
        if old := self._saved.pop((owner, name), None):
            self._ledger.count(owner, "dictionaries", -1, -sizes.dictionary_size(*old))
