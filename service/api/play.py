"""Routes that look for words on a board."""

from service.api.http.request import ApiRequest
from service.api.http.route import new_router, refusals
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


@router.post("/boards/{id:board}/search", summary="Search a board for one word", responses=_PLAYING)
async def search_board(request: ApiRequest, id: BoardId, body: SearchRequest) -> SearchResult:
    """Says whether a word is on the board, and where. A miss is an answer, not an error."""
    return await play.search(request.services, request.caller, id, body)


@router.post("/boards/{id:board}/solve", summary="Find every word on a board", responses=_PLAYING)
async def solve_board(
    request: ApiRequest, id: BoardId, body: SolveRequest = _NO_FIELDS
) -> SolveResult:
    """Finds all the words of a dictionary, or of a list, that are on the board."""
    return await play.solve(request.services, request.caller, id, body)


@router.post(
    "/boards/{id:board}/score", summary="Score the players' words for a round", responses=_PLAYING
)
async def score_board(request: ApiRequest, id: BoardId, body: ScoreRequest) -> ScoreResult:
    """Scores a round. Words are judged as search would, and one that two players have is void."""
    return await play.score(request.services, request.caller, id, body)
