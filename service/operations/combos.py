"""Registers, lists and removes combos."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

from service.combos.keymap import Change, Combo, Keymap, keymap_of
from service.combos.keys import Keys, with_plus_signs
from service.combos.listing import Place, combos_from, with_text
from service.combos.notations import KeyReader, Platform
from service.combos.registration import Registration, new_combo, new_combos
from service.errors import ComboNotFound, InField
from service.limits import Limits
from service.operations.services import Services
from service.runtime.caller import Caller
from service.schemas import combos as schemas
from service.schemas.combos import BulkRequest, ComboQuery, ComboRequest, show_combo, show_combos
from service.schemas.fields import NAME_PATTERN
from service.solver.budget import Budget


async def register(
    services: Services, caller: Caller, request: ComboRequest
) -> tuple[schemas.ShownCombo, bool]:
    """Returns the combo, and whether it is new."""
    job = partial(new_combo, request.entry, request.keymap, request.reader, services.limits)
    new = await services.scheduler.run(caller, job)
    registration = Registration([new], lambda _: ("keys",), replace=request.replace)
    await services.store.keymaps.edit(caller.owner, request.keymap, registration.plan)
    (stored,) = registration.combos
    return show_combo(stored, request.platform), stored.id == new.id


async def register_many(
    services: Services, caller: Caller, request: BulkRequest
) -> schemas.BulkResult:
    entries, reader = [combo.entry for combo in request.combos], request.reader
    with InField("combos"):
        job = partial(new_combos, entries, request.keymap, reader, services.limits)
        new = await services.scheduler.run(caller, job)
    registration = Registration(
        new,
        lambda at: ("combos", at, "keys"),
        replace=request.replace,
        clear=request.clear,
        remove=request.remove or (),
    )
    keymap = await services.store.keymaps.edit(caller.owner, request.keymap, registration.plan)
    return {
        "combos": show_combos(registration.combos, request.platform, sum(c.size for c in new)),
        "prefixes": show_combos(keymap.prefixes(), request.platform),
        "unknown_keys": reader.unknown_among({stroke for combo in new for stroke in combo.keys}),
    }


async def list_page(services: Services, caller: Caller, query: ComboQuery) -> schemas.ComboPage:
    keymap = await services.store.keymaps.get(caller.owner, query.keymap)

    def find(budget: Budget) -> list[Combo]:
        prefix = read_prefix(query.prefix, query.reader, [keymap], services.limits, budget)
        combos = combos_from(keymap, prefix, query.after, budget)
        return list(islice(with_text(combos, query.text, query.q, budget), query.limit + 1))

    combos = await services.scheduler.run(caller, find)
    page, cursor = combos[: query.limit], None
    if len(combos) > len(page):
        last, following = combos[-2:]
        cursor = schemas.cursor_at(
            Place(last.keys, last.id if following.keys == last.keys else None)
        )
    held_bytes = sum(combo.written_size for combo in page)
    return {"combos": show_combos(page, query.platform, held_bytes), "next_cursor": cursor}


def read_prefix(
    text: str | None, reader: KeyReader, keymaps: Sequence[Keymap], limits: Limits, budget: Budget
) -> Keys:
    """If no combo starts with the prefix, its spaces may have been + signs in the URL."""
    budget.spend_on_input(reader.steps_to_read(text or ""))
    with InField("prefix"):
        prefix = reader.read(text or "", limits.max_combo_strokes, 0)
        return prefix if any(each.node_at(prefix) for each in keymaps) else with_plus_signs(prefix)


async def get(
    services: Services, caller: Caller, combo_id: str, platform: Platform | None
) -> schemas.ShownCombo:
    keymap = await services.store.keymaps.get(caller.owner, _valid_keymap_of(combo_id))
    return show_combo(_with_id(keymap, combo_id), platform)


async def delete(services: Services, caller: Caller, combo_id: str) -> None:
    await services.store.keymaps.edit(
        caller.owner,
        _valid_keymap_of(combo_id),
        lambda old: Change(remove=[_with_id(old, combo_id)]),
    )


def _valid_keymap_of(combo_id: str) -> str:
    if re.fullmatch(NAME_PATTERN, name := keymap_of(combo_id)):
        return name
    raise ComboNotFound("no_combo")


def _with_id(keymap: Keymap, combo_id: str) -> Combo:
    if combo := keymap.with_id(combo_id):
        return combo
    raise ComboNotFound("no_combo")
