"""Making boards, and looking at them."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from fastapi import Query, Response

from service.api.http.answers import answer, document
from service.api.http.caller import Caller
from service.api.http.route import File, new_router, refusals
from service.api.lexicons import lexicon_for
from service.api.saved_boards import BoardId, fetch, no_such_board, save
from service.errors import (
    BoardNotFound,
    Busy,
    InField,
    InvalidFile,
    InvalidRequest,
    StoreFull,
    TooHard,
    UnknownDictionary,
    WordsDoNotFit,
)
from service.formats.drawing import svg
from service.formats.grids.reader import read_grid
from service.formats.text import TextFile
from service.languages import DEFAULT_LANGUAGE, DICE_SETS, LANGUAGES, Language, choose_dice
from service.runtime import shipped
from service.schemas import boards as schemas
from service.schemas.boards import BoardRequest, ImageQuery, ImportQuery, PuzzleRequest
from service.solver.boards.board import DEFAULT_RULES, Board, Kind
from service.solver.boards.dice import DiceSet, roll
from service.solver.boards.grid import Grid, grid_from_rows
from service.solver.budget import Budget
from service.solver.play.goals import roll_to_order
from service.solver.play.search import find_matches, with_words
from service.solver.puzzles.puzzle import make_puzzle
from service.solver.words.alphabet import Alphabet

router = new_router("boards")

_CREATING = (UnknownDictionary, Busy, StoreFull)
_PLAIN_ROLL = BoardRequest()


class SvgResponse(Response):
    media_type = "image/svg+xml"


@router.post(
    "/boards",
    status_code=201,
    responses=refusals(TooHard, *_CREATING),
    response_model=schemas.Board,
)
async def create_board(caller: Caller, body: BoardRequest = _PLAIN_ROLL) -> Response:
    """Rolls dice, each die once with a random face up; or, with `rows`, uploads a grid."""
    if (rows := body.rows) is None:
        board = await _rolled(caller, body)
    else:
        with InField("/rows"):
            grid = await caller.run(
                partial(grid_from_rows, rows, caller.limits.max_grid_side, _alphabet(body))
            )
        board = await _uploaded(caller, grid, body.words or (), body)
    return await save(caller, board, body.ttl_seconds)


@router.post(
    "/boards/import",
    status_code=201,
    responses=refusals(InvalidFile, TooHard, *_CREATING),
    response_model=schemas.Board,
)
async def import_board(
    caller: Caller, query: Annotated[ImportQuery, Query()], file: File = b""
) -> Response:
    """Reads a grid from text, CSV, a Markdown table or JSON. Words under it make it a puzzle."""
    text = TextFile(file, query.encoding, _language(query).code_page)
    grid, words = await caller.run(
        partial(read_grid, text, _dice_of(query), _alphabet(query), caller.limits)
    )
    return await save(caller, await _uploaded(caller, grid, words, query), query.ttl_seconds)


@router.post(
    "/boards/generate",
    status_code=201,
    responses=refusals(WordsDoNotFit, TooHard, *_CREATING),
    response_model=schemas.Board,
)
async def generate_board(caller: Caller, body: PuzzleRequest) -> Response:
    """Hides words in a new grid. Every word is placed, or the request is refused."""
    _check_sides(caller, size=body.size, height=body.height, width=body.width)
    rules, language, seed = body.over(DEFAULT_RULES["puzzle"]), body.language or "en", _seed(body)
    alphabet = LANGUAGES[language].spelling(body.exact_letters)
    with InField("/words"):
        grid, words = await caller.run(
            lambda budget: make_puzzle(
                body.words,
                body.shape,
                rules.directions,
                shipped.filler_for(language, alphabet, budget),
                seed,
                caller.limits,
                budget,
            )
        )
    board = Board("puzzle", grid, rules, language, seed=seed, words=words, alphabet=alphabet)
    return await save(caller, board, body.ttl_seconds)


@router.get("/boards/{id:board}", responses=refusals(BoardNotFound), response_model=schemas.Board)
async def get_board(caller: Caller, id: BoardId) -> Response:
    """The board, until it expires or is deleted."""
    return answer(schemas.show_board(*await fetch(caller, id)))


@router.delete("/boards/{id:board}", status_code=204, responses=refusals(BoardNotFound))
async def delete_board(caller: Caller, id: BoardId) -> None:
    """Removes the board before it expires."""
    if not await caller.store.delete_board(caller.owner, id):
        raise no_such_board()


@router.get(
    "/boards/{id:board}/image",
    response_class=SvgResponse,
    response_description="The picture.",
    responses=refusals(BoardNotFound, TooHard, Busy),
)
async def draw_board(
    caller: Caller, id: BoardId, query: Annotated[ImageQuery, Query()]
) -> Response:
    """An SVG of the board, with a word's path or a puzzle's answers drawn over it."""
    board = (await fetch(caller, id)).board
    board = board.under(board.rules.overridden(query.mode))
    with InField("/word"):
        word = query.word and board.speller(caller.limits.max_word_letters).spell(query.word)

    def picture(budget: Budget) -> str:
        paths = [hidden.path for hidden in board.words if hidden.path] if query.solution else []
        if word:
            paths += [path for path, _ in find_matches(word, board, 1, budget)[0]]
        return svg.draw(board, paths, budget)

    response = document((await caller.run(picture)).encode(), SvgResponse.media_type)
    response.headers["Content-Security-Policy"] = "script-src 'none'"
    return response


async def _rolled(caller: Caller, body: BoardRequest) -> Board:
    _check_sides(caller, size=body.size)
    dice = choose_dice(body.dice, body.size, body.language)
    size, seed, rules = body.size or dice.size, _seed(body), body.over(DEFAULT_RULES["dice"])
    grid = await caller.run(partial(roll, dice, size, seed))
    board = Board("dice", grid, rules, dice.language, dice, seed, alphabet=_alphabet(body))
    if not (goals := body.goals):
        return board
    name = (rules.dictionary or board.language) if body.word_counts else None
    lexicon = await lexicon_for(caller, board, name)
    return await caller.run(partial(roll_to_order, board, goals, lexicon))


async def _uploaded(
    caller: Caller, grid: Grid, words: Sequence[str], fields: BoardRequest | ImportQuery
) -> Board:
    dice = _dice_of(fields)
    kind: Kind = "dice" if dice else "puzzle" if words else "soup"
    rules = fields.over(DEFAULT_RULES[kind])
    board = Board(kind, grid, rules, _language(fields).code, dice, alphabet=_alphabet(fields))
    if not words:
        return board
    with InField("/words"):
        return await caller.run(partial(with_words, board, words, caller.limits.max_word_letters))


def _dice_of(fields: BoardRequest | ImportQuery) -> DiceSet | None:
    return choose_dice(fields.dice, None, fields.language) if fields.dice else None


def _language(fields: BoardRequest | ImportQuery) -> Language:
    default = DICE_SETS[fields.dice].language if fields.dice else DEFAULT_LANGUAGE
    return LANGUAGES[fields.language or default]


def _alphabet(fields: BoardRequest | ImportQuery) -> Alphabet:
    return _language(fields).spelling(fields.exact_letters)


def _seed(body: BoardRequest | PuzzleRequest) -> int:
    return secrets.randbits(schemas.SEED_BITS) if body.seed is None else body.seed


def _check_sides(caller: Caller, **sides: int | None) -> None:
    for name, side in sides.items():
        if side and side > caller.limits.max_grid_side:
            raise InvalidRequest(f"A side is at most {caller.limits.max_grid_side}.", f"/{name}")
