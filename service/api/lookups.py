"""Routes that look keys up."""

from typing import Annotated

from fastapi import Query

from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import file_like, json_like, new_router, refusals
from service.errors import InvalidFile, TooHard
from service.operations import lookups
from service.schemas.lookups import (
    BatchQuery,
    BatchResult,
    ResolveRequest,
    ResolveResult,
    ScanRequest,
    ScanResult,
)

router = new_router("combos")
_BODY_EXAMPLE = {"keys": ["Ctrl", "Ctrl+K", "Ctrl+C", "Ctrl+K"], "keymap": "editor", "final": False}


@router.post(
    "/combos/resolve", summary="Resolve pressed keys to their combo", responses=refusals(TooHard)
)
async def resolve_combo(
    request: ApiRequest, body: Annotated[ResolveRequest, json_like({"keys": "Control+S"})]
) -> ResolveResult:
    """Says what some keys mean, and which strokes could follow. A miss is an answer."""
    return await lookups.resolve_keys(request.services, request.caller, body)


@router.post(
    "/combos/scan", summary="Find the combos in a stream of keys", responses=refusals(TooHard)
)
async def scan_keys(
    request: ApiRequest, body: Annotated[ScanRequest, json_like(_BODY_EXAMPLE)]
) -> ScanResult:
    """Finds combos in a stream of up to 50,000 strokes.

    A stroke of modifiers alone, which browsers send between real ones, is passed over unless a
    combo uses it there.
    """
    return await lookups.scan_keys(request.services, request.caller, body)


@router.post(
    "/combos/batch",
    summary="Answer a file of lookups, storing nothing",
    responses=refusals(InvalidFile, TooHard),
)
@Policy(large_body=True, uses_store=False)
async def resolve_batch(
    request: ApiRequest,
    query: Annotated[BatchQuery, Query()],
    file: Annotated[bytes, file_like("1\nCTRL S\nsave\n2\nS CTRL\nCTRL Q\n")] = b"",
) -> BatchResult:
    """Answers a file of definitions and look-ups, and stores nothing.

    The file has a count, that many pairs of lines (keys, then text), a count, and that many lines
    of keys. Keys are plain words between spaces, in any case, with no aliases and no `+`.
    """
    return await lookups.answer_file(request.services, request.caller, query, file)
