"""Routes that look for words on a board."""

from typing import Annotated

from service.api.http.request import ApiRequest
from service.api.http.route import json_like, new_router, refusals
from service.api.ids import BoardId
from service.errors import BoardNotFound, TooHard, UnknownDictionary
from service.operations import play
from service.schemas.play import (
    ScoreRequest,
    ScoreResult,
    SearchRequest,
    SearchResult,
    SolveRequest,
    SolveResult,
)

router = new_router("play")

_PLAYING = refusals(BoardNotFound, UnknownDictionary, TooHard)
_NO_FIELDS = SolveRequest()
_BODY_EXAMPLE = {"players": [{"name": "red", "words": ["feet", "zebra"]}]}


@router.post("/boards/{id:board}/search", summary="Search a board for one word", responses=_PLAYING)
async def search_board(
    request: ApiRequest, id: BoardId, body: Annotated[SearchRequest, json_like({"word": "feet"})]
) -> SearchResult:
    """Says whether a word is on the board, and where. A miss is an answer, not an error."""
    return await play.search(request.services, request.caller, id, body)


@router.post("/boards/{id:board}/solve", summary="Find every word on a board", responses=_PLAYING)
async def solve_board(
    request: ApiRequest,
    id: BoardId,
    body: Annotated[SolveRequest, json_like({"limit": 1})] = _NO_FIELDS,
) -> SolveResult:
    """Finds all the words of a dictionary, or of a list, that are on the board."""
    return await play.solve(request.services, request.caller, id, body)


@router.post(
    "/boards/{id:board}/score", summary="Score the players' words for a round", responses=_PLAYING
)
async def score_board(
    request: ApiRequest, id: BoardId, body: Annotated[ScoreRequest, json_like(_BODY_EXAMPLE)]
) -> ScoreResult:
    """Scores a round. Words are judged as search would, and one that two players have is void."""
    return await play.score(request.services, request.caller, id, body)
