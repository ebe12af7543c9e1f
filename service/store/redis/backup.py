"""Copies everything out of Redis, or into it.

Reading changes nothing, not even a record of an older format. Each item is read whole, but Redis
goes on serving meanwhile, so two items may be of different moments.
"""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from service.combos.keymap import Change, Combo, Keymap
from service.store import records
from service.store.contents import Contents
from service.store.data_file import StoredRow
from service.store.migrations import is_old, migrate_dictionary, migrate_share
from service.store.redis.boards import board_in
from service.store.redis.connection import PREFIX, Connection
from service.store.redis.dictionaries import read_dictionary
from service.store.redis.keymaps import read_keymap
from service.store.redis.shares import share_key
from service.store.redis.store import RedisStore

_WRITTEN_AT_ONCE = 20
_DELETED_AT_ONCE = 500


async def rows_in(redis: Connection) -> AsyncIterator[StoredRow]:
    expiries = {}
    async for name, data in redis.strings(f"{PREFIX}*:board:"):
        _, owner, kind, _ = name.split(":", 3)
        if kind == "board":
            saved = board_in(data)
            expiries[owner, saved.id] = {"expires_at": saved.expires_at.isoformat()}
            yield StoredRow("boards", owner, saved.id, records.dump_board(saved))
    async for name, data in redis.strings(share_key("")):
        if is_old(share := records.decode(data)):
            share = migrate_share(share, expiries.get((share["owner"], share["board"])))
        record = records.dump_share(records.load_share(share))
        yield StoredRow("shares", share["owner"], name.rpartition(":")[2], record)
    for owner, kind, name in await _kinds_and_names(redis):
        if kind == "combos":
            for combo in await read_keymap(redis, owner, name):
                yield StoredRow("combos", owner, combo.id, records.dump_combo(combo))
        elif kind == "dictionaries":
            for field in await redis.call("HKEYS", f"{PREFIX}{owner}:{kind}"):
                data, words = await read_dictionary(redis, owner, field.decode())
                if words:
                    entry = records.decode(data)
                    entry = migrate_dictionary(entry) if is_old(entry) else entry
                    record = records.dump_dictionary(records.load_dictionary(entry))
                    yield StoredRow("dictionaries", owner, field.decode(), record, words)


async def has_data(redis: Connection) -> bool:
    kinds = {kind for _, kind, _ in await _kinds_and_names(redis)}
    return not kinds.isdisjoint({"board", "combos", "dictionaries"})


async def replace_all(redis: Connection, store: RedisStore, contents: Contents) -> None:
    """Leaves alone any keys that are not Letter Soup's."""
    await store.check()
    keys = await redis.keys(PREFIX)
    for at in range(0, len(keys), _DELETED_AT_ONCE):
        await redis.call("DEL", *keys[at : at + _DELETED_AT_ONCE])
    boards = list(contents.boards.items())
    for at in range(0, len(boards), _WRITTEN_AT_ONCE):
        some = boards[at : at + _WRITTEN_AT_ONCE]
        await asyncio.gather(*(store.boards.put(owner, saved) for (owner, _), saved in some))
    for digest, share in contents.shares.items():
        board = contents.boards[share.owner, share.board_id]
        await store.shares.put(digest, share, board, most=len(contents.shares))
    for (owner, name), combos in contents.keymaps.items():
        await store.keymaps.edit(owner, name, partial(_putting, combos))
    for (owner, _), dictionary in contents.dictionaries.items():
        await store.dictionaries.put(owner, *dictionary)


def _putting(combos: list[Combo], _: Keymap) -> Change:
    return Change(combos)


async def _kinds_and_names(redis: Connection) -> list[tuple[str, str, str]]:
    parts = (f"{name}:".split(":", 3) for name in await redis.keys(PREFIX))
    return [(owner, kind, name.removesuffix(":")) for _, owner, kind, name in parts]
