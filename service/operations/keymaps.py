"""Works on whole keymaps: their list, their files and their conflicts."""

from functools import partial

from service.combos.editing import if_current
from service.combos.export import write_keybindings
from service.combos.keymap import Change
from service.combos.layers import layered
from service.combos.listing import conflicts_from, in_order_registered
from service.operations.combos import read_prefix
from service.operations.keymap_files import combos_of
from service.operations.services import Services
from service.reading.keybindings import read_keybindings
from service.reading.text import UploadedFile
from service.reasons import in_words
from service.runtime.caller import Caller
from service.schemas import keymaps as schemas
from service.schemas.combos import cursor_at, show_combos
from service.schemas.fields import Stream
from service.solver.budget import Budget

_REFERENCE_BYTES = 8  # An answer holds only references to combos that are in memory anyway.


async def list_page(
    services: Services, caller: Caller, query: schemas.KeymapsQuery
) -> schemas.KeymapList:
    """Only the page's keymaps are counted, since to count one on Redis is to load it."""
    store = services.store.keymaps
    names = sorted(name for name in await store.names(caller.owner) if name > (query.cursor or ""))
    page = names[: query.limit]
    counts = [(name, len(await store.get(caller.owner, name))) for name in page]
    return {
        "keymaps": [{"name": name, "combo_count": count} for name, count in counts if count],
        "next_cursor": page[-1] if len(page) < len(names) else None,
    }


async def clear(services: Services, caller: Caller, name: str, if_match: str | None) -> None:
    plan = if_current(if_match, lambda old: Change(remove=list(old)))
    await services.store.keymaps.edit(caller.owner, name, plan)


async def import_file(
    services: Services,
    caller: Caller,
    name: str,
    query: schemas.KeymapFileQuery,
    file: bytes,
    if_match: str | None,
) -> tuple[schemas.ShownKeymap, str]:
    """Returns the keymap's new ETag too."""
    reader, limits = query.reader, services.limits
    read = partial(read_keybindings, UploadedFile(file, query.encoding), reader, limits)
    entries, skipped_count = await services.workers.run(caller, read, len(file))
    combos = await services.scheduler.run(caller, partial(combos_of, entries, name, reader, limits))
    plan = if_current(if_match, lambda old: Change(combos, list(old)))
    keymap = await services.store.keymaps.edit(caller.owner, name, plan)
    faults = [(e.number, c.unusable) for e, c in zip(entries, combos, strict=True) if c.unusable]
    return {
        "name": name,
        "combo_count": len(combos),
        "skipped_count": skipped_count,
        "unusable": [{"entry": n, "reason": in_words(c), "cause": c} for n, (c, _) in faults],
        "unknown_keys": reader.unknown_among({stroke for each in combos for stroke in each.keys}),
    }, keymap.etag


async def export(services: Services, caller: Caller, name: str) -> tuple[Stream[bytes], str]:
    """The ETag is taken first, so that it is never newer than the file."""
    keymap = await services.store.keymaps.get(caller.owner, name)
    etag = keymap.etag
    combos = await services.scheduler.run(caller, partial(in_order_registered, keymap))
    return Stream(write_keybindings(combos), _REFERENCE_BYTES * len(keymap)), etag


async def conflicts(
    services: Services, caller: Caller, name: str, query: schemas.ConflictQuery
) -> schemas.ConflictPage:
    names = dict.fromkeys((name, *query.fallbacks))
    keymaps = [await services.store.keymaps.get(caller.owner, each) for each in names]

    def find(budget: Budget) -> schemas.ConflictPage:
        layers = layered(keymaps, {}, budget)
        prefix = read_prefix(query.prefix, query.reader, layers, services.limits, budget)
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
