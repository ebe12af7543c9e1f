"""Routes that register, list and remove combos."""

from typing import Annotated

from fastapi import Query, Response

from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import json_like, new_router, refusals
from service.api.ids import ComboId
from service.errors import Busy, ComboExists, ComboNotFound, TooHard
from service.operations import combos, keymaps
from service.schemas.combos import (
    BulkRequest,
    BulkResult,
    ComboPage,
    ComboQuery,
    ComboRequest,
    KeymapQuery,
    PlatformQuery,
    ShownCombo,
)

router = new_router("combos")

_WAS_THERE = {"model": ShownCombo, "description": "The keys were there already."}
_FINDING = refusals(ComboNotFound, Busy)
_BODY_EXAMPLE = {"keymap": "editor", "combos": [{"keys": "ctrl+k ctrl+c", "text": "comment"}]}


@router.post(
    "/combos",
    summary="Register keys with a text",
    status_code=201,
    responses={200: _WAS_THERE, **refusals(ComboExists, TooHard)},
)
@Policy(writes=True)
async def create_combo(
    request: ApiRequest,
    response: Response,
    body: Annotated[ComboRequest, json_like({"keys": "ctrl+s", "text": "save"})],
) -> ShownCombo:
    """Registers keys with a text. Sending the same again changes nothing."""
    combo, is_new = await combos.register(request.services, request.caller, body)
    if is_new:
        response.headers["Location"] = request.path_to(f"/combos/{combo['id']}")
    else:
        response.status_code = 200
    return combo


@router.post(
    "/combos/bulk",
    summary="Register many combos at once",
    responses=refusals(ComboExists, TooHard, ComboNotFound),
)
@Policy(writes=True)
async def create_combos(
    request: ApiRequest, body: Annotated[BulkRequest, json_like(_BODY_EXAMPLE)]
) -> BulkResult:
    """Registers many combos: all of them, or none."""
    return await combos.register_many(request.services, request.caller, body)


@router.get(
    "/combos", summary="List or search a keymap's combos", responses=refusals(TooHard, Busy)
)
async def list_combos(request: ApiRequest, query: Annotated[ComboQuery, Query()]) -> ComboPage:
    """A page of a keymap. A combo that is there throughout comes once, whatever else changes."""
    return await combos.list_page(request.services, request.caller, query)


@router.delete(
    "/combos", summary="Delete all of a keymap's combos", status_code=204, responses=refusals(Busy)
)
@Policy(writes=True)
async def clear_keymap(request: ApiRequest, query: Annotated[KeymapQuery, Query()]) -> None:
    """Removes every combo of a keymap."""
    await keymaps.clear(request.services, request.caller, query.keymap)


@router.get("/combos/{id:combo}", summary="Get one combo by its id", responses=_FINDING)
async def get_combo(
    request: ApiRequest, id: ComboId, query: Annotated[PlatformQuery, Query()]
) -> ShownCombo:
    """One combo."""
    return await combos.get(request.services, request.caller, id, query.platform)


@router.delete(
    "/combos/{id:combo}", summary="Delete one combo by its id", status_code=204, responses=_FINDING
)
@Policy(writes=True)
async def delete_combo(request: ApiRequest, id: ComboId) -> None:
    """Removes one combo."""
    await combos.delete(request.services, request.caller, id)
