"""Puts the kinds together over one ledger, and loads them from the data file."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import get_args

from service.combos.keymap import Keymap
from service.errors import Refusal
from service.store import sizes
from service.store.changes import Threads
from service.store.contents import contents_of
from service.store.data_file import DataFile
from service.store.memory.boards import MemoryBoards, MemoryShares
from service.store.memory.dictionaries import MemoryDictionaries
from service.store.memory.keymaps import MemoryKeymaps
from service.store.memory.ledger import Ledger
from service.store.protocols import Amount, Clock, Durability, ItemKind, Store


class MemoryStore(Store):
    boards: MemoryBoards
    shares: MemoryShares
    keymaps: MemoryKeymaps
    dictionaries: MemoryDictionaries

    def __init__(
        self, max_bytes: int, max_bytes_per_owner: int | None, threads: Threads, path: Path | None
    ) -> None:
        self.name, self.clock = "memory", Clock()
        self.max_bytes = min(max_bytes_per_owner or max_bytes, max_bytes)
        self.ledger = ledger = Ledger(max_bytes, self.max_bytes, self.clock)
        self.boards = MemoryBoards(ledger, self.clock)
        self.shares = self.boards.shares
        self.keymaps = MemoryKeymaps(ledger, threads)
        self.dictionaries = MemoryDictionaries(ledger, threads)
        if path:
            ledger.file = file = DataFile(path)
            try:
                self._load(file)
            except BaseException:
                file.close()
                raise

    async def usage(self, owner: str) -> dict[ItemKind, Amount]:
        await self.ledger.sweep_all()
        return {kind: self.ledger.amount(owner, kind) for kind in get_args(ItemKind)}

    async def durability(self) -> Durability:
        if file := self.ledger.file:
            return Durability(True, f"memory store, kept in {file.path}")
        return Durability(False, "memory store with no data file, so writes aren't durable")

    async def sweep(self) -> None:
        await self.ledger.sweep_all()
        async with self.ledger.turn:
            self._delete_expired_rows()
        if self.ledger.file:
            await asyncio.to_thread(self.ledger.file.flush)

    async def check(self) -> None:
        """Memory is never down, and reads go on even if the disk is full."""

    async def close(self) -> None:
        if self.ledger.file:
            async with self.ledger.turn:
                self.ledger.file.close()

    def _load(self, file: DataFile) -> None:
        """Takes all that is stored, whatever the limits are now."""
        contents = contents_of(file.rows(), file.path, self.clock.now())
        for (owner, _), saved in contents.boards.items():
            self.boards.add(owner, saved, sizes.board_size(saved))
        for digest, share in contents.shares.items():
            self.shares.add(digest, share)
        for (owner, name), combos in contents.keymaps.items():
            self.keymaps.add(owner, name, Keymap(combos))
        for (owner, _), dictionary in contents.dictionaries.items():
            self.dictionaries.add(owner, *dictionary)
        file.start_writing()
        self.ledger.expired = contents.expired
        self._delete_expired_rows()

    def _delete_expired_rows(self) -> None:
        with suppress(Refusal):  # If the disk is full, they go with a later commit.
            self.ledger.commit()
