"""Keymaps. Edits of one keymap take turns, and a large one is built and written on a thread."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

from service.combos.keymap import Change, Keymap, Plan
from service.store import records, sizes
from service.store.changes import Edit, Threads
from service.store.data_file import StoredRow
from service.store.memory.ledger import Ledger


class MemoryKeymaps:
    def __init__(self, ledger: Ledger, threads: Threads) -> None:
        self._ledger, self._threads = ledger, threads
        self._keymaps: dict[tuple[str, str], Keymap] = {}
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def get(self, owner: str, name: str) -> Keymap:
        return self._keymaps.get((owner, name)) or Keymap()

    async def names(self, owner: str) -> list[str]:
        return [name for of, name in self._keymaps if of == owner]

    async def edit(self, owner: str, name: str, plan: Plan) -> Keymap:
        key, ledger = (owner, name), self._ledger
        async with self._locks.setdefault(key, asyncio.Lock()):
            keymap = await self.get(owner, name)
            count, size = len(keymap), sizes.keymap_size(keymap)
            edit = await Edit.planned(plan, keymap, self._threads)
            growth = await edit.compute(Keymap.growth)
            growth += sizes.KEYMAP_BYTES if edit.change.put and not keymap else 0
            reserved = 0
            try:
                async with ledger.turn:
                    # The room is taken now, so that no other write can take it during a long build.
                    ledger.make_room(owner, growth)
                    ledger.count(owner, "combos", 0, reserved := max(growth, 0))
                    await edit.compute(partial(self._commit, owner))
                keymap = self._keymaps[key] = await edit.apply()
            finally:
                unused = size + reserved - sizes.keymap_size(keymap)
                ledger.count(owner, "combos", len(keymap) - count, -unused)
            if not keymap:
                del self._keymaps[key]
            return keymap

    def add(self, owner: str, name: str, keymap: Keymap) -> None:
        self._keymaps[owner, name] = keymap
        self._ledger.count(owner, "combos", len(keymap), sizes.keymap_size(keymap))

    def _commit(self, owner: str, _: Keymap, change: Change) -> None:
        self._ledger.commit(
            (StoredRow("combos", owner, each.id, records.dump_combo(each)) for each in change.put),
            (("combos", owner, each.id) for each in change.remove),
        )
