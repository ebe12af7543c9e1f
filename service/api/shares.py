"""Routes that make shares, and the routes that players call with a share's token."""

from typing import Annotated

from fastapi import Query, Response

from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import json_like, new_router, refusals
from service.api.ids import BoardId, Token
from service.errors import (
    AnswersHidden,
    BoardNotFound,
    Busy,
    HintsHidden,
    InvalidRequest,
    ShareNotFound,
    ShareNotOpen,
    TooHard,
    TooManyShares,
    UnknownDictionary,
)
from service.operations import shares
from service.schemas.hints import Hint, HintRequest
from service.schemas.play import Guess, SearchResult, SolveResult
from service.schemas.shares import AnswersQuery, SharedBoard, ShareList, ShareRequest, ShownShare

router = new_router("shares")

_FOR_PLAYERS = Policy(access="share_token", secret="token")
_CLOSED = ShareNotFound, ShareNotOpen
_NO_FIELDS = ShareRequest()
_EXAMPLE = {"answers_at": "2026-12-01T00:00:00Z", "hints": "words"}
_ANY_HINT = HintRequest()


@router.post(
    "/shares/{token}/search",
    summary="Judge a player's guess",
    responses=refusals(*_CLOSED, InvalidRequest, UnknownDictionary, TooHard),
)
@_FOR_PLAYERS
async def search_share(
    request: ApiRequest, token: Token, body: Annotated[Guess, json_like({"word": "feet"})]
) -> SearchResult:
    """Judges a word by the board's own rules. A puzzle needs its `path`. Needs no API key."""
    return await shares.guess(request.services, request.caller, body)


@router.get(
    "/shares/{token}",
    summary="Show a shared board to a player",
    responses=refusals(*_CLOSED, Busy),
)
@_FOR_PLAYERS
async def get_share(request: ApiRequest, token: Token) -> SharedBoard:
    """The board as a player may see it. Needs no API key."""
    return await shares.show(request.services, request.caller)


@router.get(
    "/shares/{token}/answers",
    summary="Reveal a shared board's answers",
    responses=refusals(AnswersHidden, *_CLOSED, InvalidRequest, UnknownDictionary, TooHard, Busy),
)
@_FOR_PLAYERS
async def get_share_answers(
    request: ApiRequest, token: Token, query: Annotated[AnswersQuery, Query()]
) -> SolveResult:
    """The words that there were to find, from the share's `answers_at`. Needs no API key."""
    return await shares.answers(request.services, request.caller, query)


@router.post(
    "/shares/{token}/hints",
    summary="Give a player a hint",
    responses=refusals(HintsHidden, *_CLOSED, InvalidRequest, UnknownDictionary, TooHard),
)
@_FOR_PLAYERS
async def get_share_hint(
    request: ApiRequest,
    token: Token,
    body: Annotated[HintRequest, json_like({"kind": "words", "found": ["feet"]})] = _ANY_HINT,
) -> Hint:
    """A hint about the required words that are left, if the share allows it. Needs no API key."""
    return await shares.hint(request.services, request.caller, body)


@router.post(
    "/boards/{id:board}/shares",
    summary="Share a board with players",
    status_code=201,
    responses=refusals(BoardNotFound, TooManyShares),
)
@Policy(writes=True)
async def create_share(
    request: ApiRequest,
    response: Response,
    id: BoardId,
    body: Annotated[ShareRequest, json_like(_EXAMPLE)] = _NO_FIELDS,
) -> ShownShare:
    """Makes a token with which players can play the board, and do nothing else."""
    page_url = str(request.url.replace(path=request.path_to("/play"), query=""))
    share = await shares.create(request.services, request.caller, id, body, page_url)
    response.headers["Location"] = request.path_to(f"/shares/{share['token']}")
    return share


@router.get(
    "/boards/{id:board}/shares", summary="List a board's shares", responses=refusals(BoardNotFound)
)
async def list_shares(request: ApiRequest, id: BoardId) -> ShareList:
    """Each has its settings and an id to revoke it by. Tokens are not kept, so none is shown."""
    return await shares.list_all(request.services, request.caller, id)


@router.delete(
    "/boards/{id:board}/shares/{token}",
    summary="Revoke a share's link",
    status_code=204,
    responses=refusals(ShareNotFound),
)
@Policy(secret="token", writes=True)
async def delete_share(request: ApiRequest, id: BoardId, token: Token) -> None:
    """Takes the share's token, or its `id`."""
    await shares.revoke(request.services, request.caller, id, token)
