"""Registering, listing and removing combos."""

import re
import secrets
from functools import partial
from itertools import islice
from typing import Annotated

from fastapi import Path, Query, Response

from service.api.http.answers import answer, created, written
from service.api.http.caller import Caller
from service.api.http.route import new_router, refusals
from service.api.http.routing import register_id
from service.errors import (
    Busy,
    ComboExists,
    ComboNotFound,
    InField,
    InvalidRequest,
    StoreFull,
)
from service.schemas import combos as schemas
from service.schemas.combos import (
    BulkRequest,
    BulkResult,
    ComboEntry,
    ComboPage,
    ComboQuery,
    ComboRequest,
    KeymapQuery,
    show_combo,
    show_combos,
)
from service.schemas.fields import NAME_PATTERN
from service.solver.combos.keymap import Change, Combo, Keymap
from service.solver.combos.keys import parse_keys, with_plus_signs
from service.solver.combos.registration import plan_registration, read_entries

router = new_router("combos")

register_id("combo", "bulk", "resolve", "scan", "batch")
ComboId = Annotated[str, Path(description="The `id` that the combo was given.")]

_REGISTERING = refusals(ComboExists, Busy, StoreFull)
_FINDING = refusals(ComboNotFound, Busy)


@router.post(
    "/combos",
    status_code=201,
    responses={
        200: {"model": schemas.Combo, "description": "The keys were there already."},
        **_REGISTERING,
    },
    response_model=schemas.Combo,
)
async def create_combo(caller: Caller, body: ComboRequest) -> Response:
    """Registers keys with a text. Sending the same again changes nothing."""
    new = _new_combo(caller, body, body.keymap)
    keymap = await caller.store.edit_keymap(
        caller.owner,
        body.keymap,
        lambda keymap: plan_registration(keymap, [new], lambda _: "/keys", replace=body.replace),
    )
    combo = keymap[new.keys]
    if combo.id == new.id:
        return created(show_combo(combo), caller.path_to(f"/combos/{combo.id}"))
    return answer(show_combo(combo))


@router.post("/combos/bulk", responses=_REGISTERING, response_model=BulkResult)
async def create_combos(caller: Caller, body: BulkRequest) -> Response:
    """Registers many combos: all of them, or none."""

    def read(entry: ComboEntry) -> Combo:
        return _new_combo(caller, entry, body.keymap)

    def plan(keymap: Keymap) -> Change:
        pointer_to = "/combos/{}/keys".format
        return plan_registration(keymap, new, pointer_to, replace=body.replace, clear=body.clear)

    with InField("/combos"):
        new = await caller.run(partial(read_entries, read, body.combos))
    keymap = await caller.store.edit_keymap(caller.owner, body.keymap, plan)
    stored = (keymap[keys] for keys in dict.fromkeys(combo.keys for combo in new))
    return written(BulkResult(combos=show_combos(stored), prefixes=show_combos(keymap.prefixes())))


@router.get("/combos", response_model=ComboPage)
async def list_combos(caller: Caller, query: Annotated[ComboQuery, Query()]) -> Response:
    """A page of a keymap. A combo that is there throughout comes once, whatever else changes."""
    with InField("/prefix"):
        prefix = parse_keys(query.prefix or "", caller.limits.max_combo_strokes, min_strokes=0)
    after = schemas.keys_in(query.cursor) if query.cursor else ()
    keymap = await caller.store.get_keymap(caller.owner, query.keymap)
    if len(prefix) > 1 and not any(keymap.listing(prefix, None, ())):
        prefix = with_plus_signs(prefix)
    combos = list(islice(keymap.listing(prefix, query.text or None, after), query.limit + 1))
    page = combos[: query.limit]
    cursor = schemas.cursor_after(page[-1].keys) if len(combos) > len(page) else None
    return answer(ComboPage(combos=show_combos(page), next_cursor=cursor))


@router.delete("/combos", status_code=204, responses=refusals(Busy))
async def clear_keymap(caller: Caller, query: Annotated[KeymapQuery, Query()]) -> None:
    """Removes every combo of a keymap."""
    await caller.store.edit_keymap(caller.owner, query.keymap, lambda old: Change(remove=list(old)))


@router.get("/combos/{id:combo}", responses=_FINDING, response_model=schemas.Combo)
async def get_combo(caller: Caller, id: ComboId) -> Response:
    """One combo."""
    keymap = await caller.store.get_keymap(caller.owner, _keymap_of(id))
    return answer(show_combo(_with_id(keymap, id)))


@router.delete("/combos/{id:combo}", status_code=204, responses=_FINDING)
async def delete_combo(caller: Caller, id: ComboId) -> None:
    """Removes one combo."""
    await caller.store.edit_keymap(
        caller.owner, _keymap_of(id), lambda keymap: Change(remove=[_with_id(keymap, id).keys])
    )


def _new_combo(caller: Caller, entry: ComboEntry, keymap: str) -> Combo:
    """Its id ends in its keymap's name, so that no store needs an index of ids."""
    limits = caller.limits
    if len(entry.text) > limits.max_combo_text:
        raise InvalidRequest(f"A text has at most {limits.max_combo_text:,} characters.", "/text")
    with InField("/keys"):
        keys = parse_keys(entry.keys, limits.max_combo_strokes)
    return Combo(f"{secrets.token_hex(8)}.{keymap}", keys, entry.text, keymap)


def _keymap_of(combo_id: str) -> str:
    name = combo_id.partition(".")[2]
    if not re.fullmatch(NAME_PATTERN, name):
        raise _no_such_combo()
    return name


def _with_id(keymap: Keymap, combo_id: str) -> Combo:
    combo = keymap.with_id(combo_id)
    if combo is None:
        raise _no_such_combo()
    return combo


def _no_such_combo() -> ComboNotFound:
    return ComboNotFound("There is no combo with that id. GET /combos lists those of a keymap.")
