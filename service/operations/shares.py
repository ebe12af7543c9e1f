"""Makes and opens shares, which let others play a board without seeing its id, seed or answers."""

import hashlib
import secrets
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from service.dictionaries.shipped import ShippedList
from service.errors import (
    AnswersHidden,
    HintsHidden,
    InvalidRequest,
    ShareNotFound,
    ShareNotOpen,
    TooHard,
    TooManyShares,
    UnknownDictionary,
)
from service.operations import boards, play
from service.operations.lexicons import lexicon_for, with_any_common
from service.operations.services import Services
from service.runtime.caller import Caller
from service.schemas import shares as schemas
from service.schemas.hints import Hint, HintRequest, show_hint
from service.schemas.play import MAX_LIMIT, Guess, SearchResult, SolveRequest, SolveResult
from service.schemas.shares import WordLengths
from service.solver.boards.board import Board
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.play.hints import WordsLeft, allows
from service.solver.play.solve import Solution, word_lengths
from service.solver.words.letters import WILDCARD
from service.solver.words.lexicon import Lexicon
from service.store.protocols import Share

MAX_SHARES = 100

_ID_LENGTH = 16  # A share's id is the start of its digest.


async def create(
    services: Services, caller: Caller, board_id: str, request: schemas.ShareRequest, page_url: str
) -> schemas.ShownShare:
    saved, now = await boards.fetch(services, caller, board_id), services.store.clock.now()
    board, ends_at = (
        saved.board,
        now + timedelta(0, request.ttl_seconds) if request.ttl_seconds else None,
    )
    if request.list == "clues" and not any(word.clue for word in board.words):
        raise InvalidRequest("no_clues", "list")
    await _check_has_words(services, caller, board)
    share, token = Share(caller.owner, board_id, ends_at, request.list), secrets.token_urlsafe(18)
    share = share._replace(
        answers_at=_in_utc(request.answers_at, "answers_at", before=share.expiry(saved)),
        opens_at=_in_utc(request.opens_at, "opens_at", before=share.expiry(saved)),
        hints=request.hints,
    )
    if share.hints != "none":
        try:
            player = Caller(caller.owner, share)
            await _hint(services, player, play.for_players(board), HintRequest())
        except TooHard:
            raise InvalidRequest("too_large_for_hints", "hints") from None
    if not await services.store.shares.put(digest := _digest(token), share, saved, MAX_SHARES):
        raise TooManyShares("too_many_shares", most=MAX_SHARES)
    # Browsers don't send a fragment, so no log or referrer gets the token.
    return {
        "token": token,
        "url": f"{page_url}#{token}",
        "expires_at": share.expiry(saved),
        "id": digest[:_ID_LENGTH],
    }


async def list_all(services: Services, caller: Caller, board_id: str) -> schemas.ShareList:
    saved = await boards.fetch(services, caller, board_id)
    shares = await services.store.shares.of_board(caller.owner, board_id)
    return {
        "shares": [
            {
                "id": digest[:_ID_LENGTH],
                "list": share.listing,
                "answers_at": share.answers_at,
                "follows_board": share.ends_at is None,
                "expires_at": share.expiry(saved),
                "opens_at": share.opens_at,
                "hints": share.hints,
            }
            for digest, share in sorted(shares.items())
        ]
    }


async def revoke(services: Services, caller: Caller, board_id: str, token_or_id: str) -> None:
    for digest, share in (await services.store.shares.of_board(caller.owner, board_id)).items():
        if token_or_id == digest[:_ID_LENGTH] or _digest(token_or_id) == digest:
            return await services.store.shares.delete(digest, share)
    raise _no_such_share()


async def player_with(services: Services, token: str) -> Caller:
    """A share stops while its owner has no API key, because nobody could then revoke it."""
    share = await services.store.shares.get(_digest(token))
    if share and share.owner in services.owners:
        return Caller(share.owner, share)
    raise _no_such_share()


async def show(services: Services, player: Caller) -> schemas.SharedBoard:
    share, board, expires_at = await _open(services, player)
    lengths = await _word_lengths(services, player, board)
    return schemas.show_shared(
        board, lengths, share.listing, expires_at, share.answers_at, share.hints
    )


async def answers(services: Services, player: Caller, query: schemas.AnswersQuery) -> SolveResult:
    share, board, _ = await _open(services, player)
    if share.answers_at is None:
        raise AnswersHidden("answers_never_shown")
    if services.store.clock.now() < share.answers_at:
        raise AnswersHidden("answers_shown_later", time=_as_text(share.answers_at))
    board, words = _to_find(board)
    request = SolveRequest(words=words, **dict(query))
    return await play.find_all(services, player, board, request, play.show_solution)


async def hint(services: Services, player: Caller, request: HintRequest) -> Hint:
    share, board, _ = await _open(services, player)
    if not allows(share.hints, request.kind):
        raise HintsHidden("hints_hidden", kind=request.kind, allowed=share.hints)
    return await _hint(services, player, board, request)


async def _hint(services: Services, player: Caller, board: Board, request: HintRequest) -> Hint:
    def show(board: Board, solution: Solution, budget: Budget) -> Hint:
        speller = board.speller(services.limits.max_word_letters)
        found = set(speller.words_or_none(request.found, budget).values())
        budget.spend(len(solution.words) * 2 * STEPS_PER_MICROSECOND + len(board.grid.tiles) * 20)
        are_all_required = board.kind == "puzzle" or solution.common_count is None
        required = (each for each in solution.words if each[-1] or are_all_required)
        return show_hint(request.kind, WordsLeft(board, [w for w in required if w[0] not in found]))

    board, words = _to_find(board)
    everything = SolveRequest(words=words, limit=MAX_LIMIT)
    return await play.find_all(services, player, board, everything, show)


def _to_find(board: Board) -> tuple[Board, list[str] | None]:
    """A puzzle's answers are its listed words, which no rule may refuse to a player."""
    if board.kind != "puzzle":
        return board, None
    return board.with_rules(family_friendly=False, min_length=1), [w.word for w in board.words]


async def guess(services: Services, player: Caller, request: Guess) -> SearchResult:
    _, board, _ = await _open(services, player)
    if board.kind == "puzzle":
        if request.path is None:
            raise InvalidRequest("path_needed", "path")
        # No rule refuses a listed word, so this only keeps offensive words from being a bonus.
        if ShippedList(board.language, "offensive").word_count:
            board = board.with_rules(family_friendly=True)
    return await play.judge(services, player, board, request)


async def _open(services: Services, player: Caller) -> tuple[Share, Board, datetime]:
    """Fetches the player's share, its board and its expiry, or refuses if the board is gone."""
    share = player.share
    if not (share and (saved := await services.store.boards.get(share.owner, share.board_id))):
        raise _no_such_share()
    if share.opens_at and services.store.clock.now() < share.opens_at:
        raise ShareNotOpen("share_not_open", opens_at=_as_text(share.opens_at))
    return share, play.for_players(saved.board), share.expiry(saved)


async def _check_has_words(services: Services, caller: Caller, board: Board) -> None:
    """Refuses a share on which no guess could score."""
    if board.kind == "puzzle":
        return
    board = play.for_players(board)
    try:
        words = (await lexicon_for(services, caller.owner, board)).allowed
    except (UnknownDictionary, InvalidRequest) as refusal:
        raise UnknownDictionary("no_list_for_players", cause=refusal.cause) from None
    letters = "".join(set(board.grid.tiles))
    if words and WILDCARD not in letters and not any(letter in letters for letter in words.codes):
        raise UnknownDictionary("list_lacks_letters", name=board.rules.dictionary)


async def _word_lengths(services: Services, player: Caller, board: Board) -> WordLengths | None:
    if board.kind == "puzzle":
        lexicon = Lexicon(own=board.own_words)
        lexicon = await with_any_common(services, player.owner, board, lexicon)
        words = [listed.word for listed in board.words]
        common = [board.length_of(word) for word in words if lexicon.is_common(word)]
        return WordLengths(list(map(board.length_of, words)), common if lexicon.common else None)
    with suppress(UnknownDictionary, InvalidRequest, TooHard):
        lexicon = await lexicon_for(services, player.owner, board)
        lexicon = await with_any_common(services, player.owner, board, lexicon)
        lengths = await services.scheduler.run(player, partial(word_lengths, board, lexicon))
        return WordLengths(*lengths)
    return None


def _in_utc(time: datetime | None, field: str, before: datetime) -> datetime | None:
    if time and time >= before:
        raise InvalidRequest("time_after_the_end", field, field=field, end=_as_text(before))
    # A time in the year 1 may have no equal in UTC, and any past time has the same effect.
    return time and max(time, datetime.fromtimestamp(0, UTC)).astimezone(UTC)


def _as_text(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


def _digest(token: str) -> str:
    """Only the digest is stored, so that a copy of the store opens no share."""
    return hashlib.sha256(token.encode()).hexdigest()


def _no_such_share() -> ShareNotFound:
    return ShareNotFound("no_share")
