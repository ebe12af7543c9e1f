"""Routes that make boards, and show them."""

from typing import Annotated

from fastapi import Body, Query, Response
from fastapi.openapi.models import Example

from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import file_like, json_like, new_router, refusals
from service.api.ids import BoardId
from service.errors import (
    BoardNotFound,
    InvalidFile,
    KeysRequired,
    TooHard,
    UnknownDictionary,
    WordsDoNotFit,
)
from service.operations import boards
from service.schemas.board_lists import BoardChanges, BoardPage, BoardQuery
from service.schemas.boards import BoardRequest, ImportedBoard, ImportQuery, ShownBoard
from service.schemas.puzzles import PuzzleRequest

router = new_router("boards")

_CREATING = (TooHard, UnknownDictionary)
_NO_CHANGES = BoardChanges()
_PLAIN_ROLL = BoardRequest()
# The search's example finds its word on either board.
_EXAMPLES: dict[str, Example] = {
    "roll": {"summary": "Roll dice", "value": {"seed": 7}},
    "upload": {"summary": "Upload a grid", "value": {"rows": ["FEET", "CATS", "DOGS"]}},
}
_BODY_EXAMPLE = {
    "words": ["ratón"],
    "height": 1,
    "width": 5,
    "directions": ["E"],
    "language": "es",
    "seed": 1,
}


@router.post(
    "/boards",
    summary="Roll dice, or upload a grid",
    status_code=201,
    responses=refusals(*_CREATING),
)
@Policy(writes=True)
async def create_board(
    request: ApiRequest,
    response: Response,
    body: Annotated[BoardRequest, Body(openapi_examples=_EXAMPLES)] = _PLAIN_ROLL,
) -> ShownBoard:
    """Rolls dice, each die once with a random face up; or, with `rows`, uploads a grid."""
    board = await boards.create(request.services, request.caller, body)
    response.headers["Location"] = request.path_to(f"/boards/{board['id']}")
    return board


@router.post(
    "/boards/import",
    summary="Upload a grid from a file",
    status_code=201,
    responses=refusals(InvalidFile, *_CREATING),
)
@Policy(writes=True)
async def import_board(
    request: ApiRequest,
    response: Response,
    query: Annotated[ImportQuery, Query()],
    file: Annotated[bytes, file_like("G A T O\nN I Ñ O\n")] = b"",
) -> ImportedBoard:
    """Reads a grid from text, CSV, a Markdown table, JSON or an .xlsx workbook.

    Words above, beside or under the grid make it a puzzle.
    """
    board = await boards.import_file(request.services, request.caller, query, file)
    response.headers["Location"] = request.path_to(f"/boards/{board['id']}")
    return board


@router.post(
    "/boards/generate",
    summary="Make a puzzle that hides your words",
    status_code=201,
    responses=refusals(WordsDoNotFit, *_CREATING),
)
@Policy(writes=True)
async def generate_board(
    request: ApiRequest,
    response: Response,
    body: Annotated[PuzzleRequest, json_like(_BODY_EXAMPLE)],
) -> ShownBoard:
    """Hides words in a new grid. Every word is placed, or the request is refused."""
    board = await boards.generate(request.services, request.caller, body)
    response.headers["Location"] = request.path_to(f"/boards/{board['id']}")
    return board


@router.get(
    "/boards/{id:board}", summary="Get a board's grid and rules", responses=refusals(BoardNotFound)
)
async def get_board(request: ApiRequest, id: BoardId) -> ShownBoard:
    """The board, until it expires or is deleted."""
    return await boards.get(request.services, request.caller, id)


@router.patch(
    "/boards/{id:board}", summary="Rename or renew a board", responses=refusals(BoardNotFound)
)
@Policy(writes=True)
async def update_board(
    request: ApiRequest,
    id: BoardId,
    body: Annotated[
        BoardChanges, json_like({"title": "Friday", "ttl_seconds": 86400})
    ] = _NO_CHANGES,
) -> ShownBoard:
    """Shares with no lifetime of their own follow the board's new one."""
    return await boards.update(request.services, request.caller, id, body)


@router.get("/boards", summary="List or search your boards", responses=refusals(KeysRequired))
async def list_boards(request: ApiRequest, query: Annotated[BoardQuery, Query()]) -> BoardPage:
    """Newest first. It needs API keys, since without them an id is all that guards a board."""
    return await boards.list_page(request.services, request.caller, query)


@router.delete(
    "/boards/{id:board}",
    summary="Delete a board before it expires",
    status_code=204,
    responses=refusals(BoardNotFound),
)
@Policy(writes=True)
async def delete_board(request: ApiRequest, id: BoardId) -> None:
    """Removes the board before it expires."""
    await boards.delete(request.services, request.caller, id)
