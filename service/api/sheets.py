"""Routes that draw boards as pictures, worksheets and books."""

import json
from typing import Annotated, Any

from fastapi import Query, Response

from service.api.http.request import ApiRequest
from service.api.http.route import json_like, new_router, refusals
from service.api.ids import BoardId
from service.errors import BoardNotFound, Busy, TooHard
from service.operations import sheets
from service.schemas.fields import EXAMPLE_BOARD
from service.schemas.sheets import (
    CONTINUED_HEADER,
    FEWER_KEYS_HEADER,
    BookRequest,
    ImageQuery,
    SheetQuery,
)

router = new_router("boards")

_PDF = "application/pdf"
_DRAWING = refusals(BoardNotFound, TooHard, Busy)
_PRINTING: dict[int | str, dict[str, Any]] = _DRAWING | {
    200: {
        "description": "The PDF.",
        "content": {_PDF: {"schema": {"type": "string", "format": "binary"}}},
        "headers": {
            CONTINUED_HEADER: {
                "description": "The lists that go on to another page, if any, as JSON. Each has "
                "its board's index, how many words fit, and the side of a grid that would leave "
                "room for them all, or 0.",
                "schema": {"type": "string"},
            },
            FEWER_KEYS_HEADER: {
                "description": "The keys on a page, if `keys_per_page` of them could not be read.",
                "schema": {"type": "integer"},
            },
        },
    }
}


class SvgResponse(Response):
    media_type = "image/svg+xml"


@router.get(
    "/boards/{id:board}/image",
    summary="Draw a board as an SVG picture",
    response_class=SvgResponse,
    response_description="The picture.",
    responses=_DRAWING,
)
async def draw_board(
    request: ApiRequest, id: BoardId, query: Annotated[ImageQuery, Query()]
) -> Response:
    """An SVG of the board, with a word's path or a puzzle's answers drawn over it."""
    picture = await sheets.draw(request.services, request.caller, id, query)
    return SvgResponse(picture, headers={"Content-Security-Policy": "script-src 'none'"})


@router.get(
    "/boards/{id:board}/sheet",
    summary="Print a board as a PDF worksheet",
    response_class=Response,
    responses=_PRINTING,
)
async def print_sheet(
    request: ApiRequest, id: BoardId, query: Annotated[SheetQuery, Query()]
) -> Response:
    """A worksheet to print, as a PDF."""
    return _pdf(await sheets.print_sheet(request.services, request.caller, id, query), "sheet.pdf")


@router.post(
    "/sheets",
    summary="Print many boards as one PDF book",
    response_class=Response,
    responses=_PRINTING,
)
async def print_book(
    request: ApiRequest,
    body: Annotated[BookRequest, json_like({"boards": [EXAMPLE_BOARD], "title": "Friday"})],
) -> Response:
    """Up to 200 numbered worksheets in one PDF, with their keys at the back."""
    return _pdf(await sheets.print_book(request.services, request.caller, body), "sheets.pdf")


def _pdf(printed: tuple[bytes, list[tuple[int, int, int]], int | None], name: str) -> Response:
    content, continued, fewer_keys = printed
    headers = {"Content-Disposition": f'inline; filename="{name}"'}
    if continued:  # It is terse, because proxies allow only about 4 kB of headers.
        headers[CONTINUED_HEADER] = json.dumps(continued, separators=(",", ":"))
    if fewer_keys:
        headers[FEWER_KEYS_HEADER] = str(fewer_keys)
    return Response(content, 200, headers, _PDF)
