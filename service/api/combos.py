"""Routes that register, list, edit and remove combos."""

from typing import Annotated

from fastapi import Query, Response

from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import json_like, new_router, refusals
from service.api.ids import ComboId, IfMatch
from service.errors import Busy, ComboExists, ComboNotFound, PreconditionFailed, TooHard
from service.operations import combos, keymaps
from service.schemas.combos import (
    BulkRequest,
    BulkResult,
    ComboChanges,
    ComboPage,
    ComboQuery,
    ComboRequest,
    KeymapQuery,
    PlatformQuery,
    ShownCombo,
)

router = new_router("combos")

_WAS_THERE = {"model": ShownCombo, "description": "The keys were there already."}
_NO_CHANGES = ComboChanges()
_BODY_EXAMPLE = {"keymap": "editor", "combos": [{"keys": "ctrl+k ctrl+c", "text": "comment"}]}


@router.post(
    "/combos",
    summary="Register keys with a text",
    status_code=201,
    responses={200: _WAS_THERE, **refusals(ComboExists, TooHard, PreconditionFailed)},
)
@Policy(writes=True)
async def create_combo(
    request: ApiRequest,
    response: Response,
    body: Annotated[ComboRequest, json_like({"keys": "ctrl+s", "text": "save"})],
    if_match: IfMatch = None,
) -> ShownCombo:
    """Registers keys with a text. Sending the same again changes nothing."""
    combo, is_new = await combos.register(request.services, request.caller, body, if_match)
    if is_new:
        response.headers["Location"] = request.path_to(f"/combos/{combo['id']}")
    else:
        response.status_code = 200
    return combo


@router.post(
    "/combos/bulk",
    summary="Register many combos at once",
    responses=refusals(ComboExists, TooHard, ComboNotFound, PreconditionFailed),
)
@Policy(writes=True)
async def create_combos(
    request: ApiRequest,
    response: Response,
    body: Annotated[BulkRequest, json_like(_BODY_EXAMPLE)],
    if_match: IfMatch = None,
) -> BulkResult:
    """Registers many combos: all of them, or none."""
    result, etag = await combos.register_many(request.services, request.caller, body, if_match)
    response.headers["ETag"] = etag
    return result


@router.get(
    "/combos", summary="List or search a keymap's combos", responses=refusals(TooHard, Busy)
)
async def list_combos(
    request: ApiRequest, response: Response, query: Annotated[ComboQuery, Query()]
) -> ComboPage:
    """A page of a keymap. A combo that is there throughout comes once, whatever else changes."""
    page, response.headers["ETag"] = await combos.list_page(request.services, request.caller, query)
    return page


@router.delete(
    "/combos",
    summary="Delete all of a keymap's combos",
    status_code=204,
    responses=refusals(Busy, PreconditionFailed),
)
@Policy(writes=True)
async def clear_keymap(
    request: ApiRequest, query: Annotated[KeymapQuery, Query()], if_match: IfMatch = None
) -> None:
    """Removes every combo of a keymap."""
    await keymaps.clear(request.services, request.caller, query.keymap, if_match)


@router.get(
    "/combos/{id:combo}", summary="Get one combo by its id", responses=refusals(ComboNotFound, Busy)
)
async def get_combo(
    request: ApiRequest, response: Response, id: ComboId, query: Annotated[PlatformQuery, Query()]
) -> ShownCombo:
    """One combo."""
    combo = await combos.get(request.services, request.caller, id, query.platform)
    response.headers["ETag"] = combo["etag"]
    return combo


@router.patch(
    "/combos/{id:combo}",
    summary="Change a combo's keys, text, condition or args",
    responses=refusals(ComboNotFound, ComboExists, PreconditionFailed, TooHard),
)
@Policy(writes=True)
async def update_combo(
    request: ApiRequest,
    response: Response,
    id: ComboId,
    body: Annotated[ComboChanges, json_like({"text": "save all"})] = _NO_CHANGES,
    if_match: IfMatch = None,
) -> ShownCombo:
    """Changes only the fields that are sent. The combo keeps its id and its place in the order."""
    combo = await combos.update(request.services, request.caller, id, body, if_match)
    response.headers["ETag"] = combo["etag"]
    return combo


@router.delete(
    "/combos/{id:combo}",
    summary="Delete one combo by its id",
    status_code=204,
    responses=refusals(ComboNotFound, Busy, PreconditionFailed),
)
@Policy(writes=True)
async def delete_combo(request: ApiRequest, id: ComboId, if_match: IfMatch = None) -> None:
    """Removes one combo."""
    await combos.delete(request.services, request.caller, id, if_match)
