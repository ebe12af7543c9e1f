"""Registers, lists, edits and removes combos."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

from service.combos.editing import (
    check_is_current,
    check_mends,
    edited,
    if_current,
    replacing,
    with_id,
)
from service.combos.keymap import Change, Combo, Keymap, keymap_of
from service.combos.keys import Keys, with_plus_signs
from service.combos.layers import Layer, layered
from service.combos.listing import Place, combos_from, with_text
from service.combos.notations import KeyReader, Platform
from service.combos.registration import Registration, new_combo, new_combos, read_fields
from service.combos.same_press import spellings_in_use
from service.errors import ComboNotFound, InField
from service.limits import Limits
from service.operations.services import Services
from service.runtime.caller import Caller
from service.schemas import combos as schemas
from service.schemas.combos import (
    BulkRequest,
    ComboChanges,
    ComboQuery,
    ComboRequest,
    show_combo,
    show_combos,
)
from service.schemas.fields import KEYMAP_PATTERN
from service.solver.budget import Budget


async def register(
    services: Services, caller: Caller, request: ComboRequest, if_match: str | None
) -> tuple[schemas.ShownCombo, bool]:
    """Returns the combo, and whether it is new. `if_match` is of the keymap or the old combo."""
    job = partial(new_combo, request.entry, request.keymap, request.reader, services.limits)
    new = await services.scheduler.run(caller, job)
    registration = Registration([new], lambda _: ("keys",), replace=request.replace)

    def plan(keymap: Keymap) -> Change:
        if if_match is not None:
            in_its_slot = [old.etag for old in keymap.at(new.keys) if old.slot == new.slot]
            check_is_current(if_match, keymap.etag, *in_its_slot[-1:])
        return registration.plan(keymap)

    await services.store.keymaps.edit(caller.owner, request.keymap, plan)
    (stored,) = registration.combos
    return show_combo(stored, request.platform), stored.id == new.id


async def register_many(
    services: Services, caller: Caller, request: BulkRequest, if_match: str | None
) -> tuple[schemas.BulkResult, str]:
    """Returns the keymap's new ETag too."""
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
    plan = if_current(if_match, registration.plan)
    keymap = await services.store.keymaps.edit(caller.owner, request.keymap, plan)
    return {
        "combos": show_combos(registration.combos, request.platform, sum(c.size for c in new)),
        "prefixes": show_combos(keymap.prefixes(), request.platform),
        "unknown_keys": reader.unknown_among({stroke for combo in new for stroke in combo.keys}),
    }, keymap.etag


async def list_page(
    services: Services, caller: Caller, query: ComboQuery
) -> tuple[schemas.ComboPage, str]:
    """The ETag is of `keymap`. It is taken first, so that it is never newer than the page."""
    names = dict.fromkeys((query.keymap, *query.fallbacks))
    keymaps = [await services.store.keymaps.get(caller.owner, each) for each in names]
    etag = keymaps[0].etag

    def find(budget: Budget) -> list[Combo]:
        layers = layered(keymaps, {}, budget)
        prefix = read_prefix(query.prefix, query.reader, layers, services.limits, budget)
        combos = combos_from(layers, prefix, query.after, budget, in_effect=bool(query.fallbacks))
        return list(islice(with_text(combos, query.text, query.q, budget), query.limit + 1))

    combos = await services.scheduler.run(caller, find)
    page, cursor = combos[: query.limit], None
    if len(combos) > len(page):
        last, following = combos[-2:]
        cursor = schemas.cursor_at(
            Place(last.keys, last.id if following.keys == last.keys else None)
        )
    held_bytes = sum(combo.written_size for combo in page)
    return {"combos": show_combos(page, query.platform, held_bytes), "next_cursor": cursor}, etag


def read_prefix(
    text: str | None, reader: KeyReader, layers: Sequence[Layer], limits: Limits, budget: Budget
) -> Keys:
    """If no combo starts with the prefix, its spaces may have been + signs in the URL."""
    budget.spend_on_input(reader.steps_to_read(text or ""))
    with InField("prefix"):
        prefix = reader.read(text or "", limits.max_combo_strokes, 0)
        return prefix if spellings_in_use(prefix, layers) else with_plus_signs(prefix)


async def get(
    services: Services, caller: Caller, combo_id: str, platform: Platform | None
) -> schemas.ShownCombo:
    keymap = await services.store.keymaps.get(caller.owner, _valid_keymap_of(combo_id))
    return show_combo(with_id(keymap, combo_id), platform)


async def update(
    services: Services, caller: Caller, combo_id: str, request: ComboChanges, if_match: str | None
) -> schemas.ShownCombo:
    name = _valid_keymap_of(combo_id)
    read = partial(read_fields, request.changes, request.reader, services.limits)
    changes = await services.scheduler.run(caller, read)
    # An unusable combo's condition is read outside the plan, which must be quick.
    found = with_id(await services.store.keymaps.get(caller.owner, name), combo_id)
    mending = changes
    if found.unusable:
        check_mends(found, changes)
        if "when" not in changes:
            unread = {"when": found.condition.text}
            read = partial(read_fields, unread, request.reader, services.limits)
            mending = changes | await services.scheduler.run(caller, read)
    new = found

    def plan(keymap: Keymap) -> Change:
        nonlocal new
        old = with_id(keymap, combo_id)
        check_is_current(if_match, old.etag)
        new = edited(old, mending if old.unusable else changes)
        return replacing(old, new, keymap)

    await services.store.keymaps.edit(caller.owner, name, plan)
    return show_combo(new, request.platform)


async def delete(services: Services, caller: Caller, combo_id: str, if_match: str | None) -> None:
    def plan(keymap: Keymap) -> Change:
        old = with_id(keymap, combo_id)
        check_is_current(if_match, old.etag)
        return Change(remove=[old])

    await services.store.keymaps.edit(caller.owner, _valid_keymap_of(combo_id), plan)


def _valid_keymap_of(combo_id: str) -> str:
    if re.fullmatch(KEYMAP_PATTERN, name := keymap_of(combo_id)):
        return name
    raise ComboNotFound("no_combo")
