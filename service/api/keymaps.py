"""Routes for whole keymaps: their list, their files and their conflicts."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import PlainTextResponse

from service.api.http.answers import streamed
from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import file_like, new_router, refusals
from service.api.ids import IfMatch, KeymapName
from service.errors import Busy, InvalidFile, PreconditionFailed, TooHard
from service.operations import keymaps
from service.schemas.keymaps import (
    ConflictPage,
    ConflictQuery,
    KeymapFileQuery,
    KeymapList,
    KeymapsQuery,
    ShownKeymap,
)

router = new_router("combos")
_FILE_EXAMPLE = '// Mine\n[{"key": "ctrl+k", "command": "kill"}]\n'


@router.get("/keymaps", summary="List your keymaps and their sizes")
async def list_keymaps(request: ApiRequest, query: Annotated[KeymapsQuery, Query()]) -> KeymapList:
    """Your keymaps, with their sizes."""
    return await keymaps.list_page(request.services, request.caller, query)


@router.put(
    "/keymaps/{name}",
    summary="Load a keymap from a VS Code file",
    responses=refusals(InvalidFile, PreconditionFailed, TooHard),
)
@Policy(writes=True)
async def import_keymap(
    request: ApiRequest,
    response: Response,
    name: KeymapName,
    query: Annotated[KeymapFileQuery, Query()],
    file: Annotated[bytes, file_like(_FILE_EXAMPLE)] = b"",
    if_match: IfMatch = None,
) -> ShownKeymap:
    """Makes VS Code's `keybindings.json`, or an extension's `package.json`, the whole keymap."""
    keymap, response.headers["ETag"] = await keymaps.import_file(
        request.services, request.caller, name, query, file, if_match
    )
    return keymap


@router.get(
    "/keymaps/{name}/export",
    summary="Download a keymap as a VS Code file",
    response_class=PlainTextResponse,  # Generated clients would parse JSON.
    response_description="The file.",
    responses=refusals(Busy),
)
async def export_keymap(request: ApiRequest, name: KeymapName) -> Response:
    """The keymap as a `keybindings.json`, in the order registered."""
    file, etag = await keymaps.export(request.services, request.caller, name)
    return streamed(file, media_type="text/plain", headers={"ETag": etag})


@router.get(
    "/keymaps/{name}/conflicts",
    summary="Find combos that get in each other's way",
    responses=refusals(TooHard, Busy),
)
async def list_conflicts(
    request: ApiRequest, name: KeymapName, query: Annotated[ConflictQuery, Query()]
) -> ConflictPage:
    """Combos that hide others, in this keymap or its `fallbacks`, in some context."""
    return await keymaps.conflicts(request.services, request.caller, name, query)
