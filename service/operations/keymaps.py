"""Works on whole keymaps: their list, their files and their conflicts."""

from collections.abc import Sequence
from functools import partial

from service.combos.export import write_keybindings
from service.combos.keymap import Change, Combo
from service.combos.layers import layered
from service.combos.listing import conflicts_from, in_order_registered
from service.combos.notations import KeyReader
from service.combos.registration import in_file_order, new_combo
from service.errors import InvalidRequest
from service.limits import Limits
from service.operations.combos import read_prefix
from service.operations.services import Services
from service.reading.keybindings import Keybinding, in_entry, read_keybindings
from service.reading.text import UploadedFile
from service.runtime.caller import Caller
from service.schemas import keymaps as schemas
from service.schemas.combos import cursor_at, show_combos
from service.schemas.fields import Stream
from service.solver.budget import Budget

_REFERENCE_BYTES = 8  # An answer holds only references to combos that are in memory anyway.


async def list_all(services: Services, caller: Caller) -> schemas.KeymapList:
    counts = sorted((await services.store.keymaps.counts(caller.owner)).items())
    return {"keymaps": [{"name": name, "combo_count": count} for name, count in counts]}


async def clear(services: Services, caller: Caller, name: str) -> None:
    await services.store.keymaps.edit(caller.owner, name, lambda old: Change(remove=list(old)))


async def import_file(
    services: Services, caller: Caller, name: str, query: schemas.KeymapFileQuery, file: bytes
) -> schemas.ShownKeymap:
    reader, limits = query.reader, services.limits
    read = partial(read_keybindings, UploadedFile(file, query.encoding), reader, limits)
    entries, skipped_count = await services.workers.run(caller, read, len(file))
    combos = await services.scheduler.run(caller, partial(combos_of, entries, name, reader, limits))
    await services.store.keymaps.edit(caller.owner, name, lambda old: Change(combos, list(old)))
    return {"name": name, "combo_count": len(combos), "skipped_count": skipped_count}


def combos_of(
    entries: Sequence[Keybinding], keymap: str, reader: KeyReader, limits: Limits, budget: Budget
) -> list[Combo]:
    reader = reader._replace(commas_part_strokes=False)  # VS Code parts them only at spaces.
    combos = []
    for number, command, written in entries:
        try:
            combos.append(new_combo(written, keymap, reader, limits, budget))
        except InvalidRequest as error:
            raise in_entry(error.cause, number, command) from None
    return in_file_order(combos)


async def export(services: Services, caller: Caller, name: str) -> Stream[bytes]:
    keymap = await services.store.keymaps.get(caller.owner, name)
    combos = await services.scheduler.run(caller, partial(in_order_registered, keymap))
    return Stream(write_keybindings(combos), _REFERENCE_BYTES * len(keymap))


async def conflicts(
    services: Services, caller: Caller, name: str, query: schemas.ConflictQuery
) -> schemas.ConflictPage:
    names = dict.fromkeys((name, *query.fallbacks))
    keymaps = [await services.store.keymaps.get(caller.owner, each) for each in names]

    def find(budget: Budget) -> schemas.ConflictPage:
        prefix = read_prefix(query.prefix, query.reader, keymaps, services.limits, budget)
        layers = layered(keymaps, {}, budget)
        found, end = conflicts_from(layers, prefix, query.after, query.limit, budget)
        shown = (
            schemas.ShownConflict(
                kind=kind, keys=each[0].keys, combos=show_combos(each, query.platform)
            )
            for kind, each in found
        )
        held_bytes = _REFERENCE_BYTES * sum(len(combos) for _, combos in found)
        cursor = cursor_at(end) if end else None
        return {"conflicts": Stream(shown, held_bytes), "next_cursor": cursor}

    return await services.scheduler.run(caller, find)
