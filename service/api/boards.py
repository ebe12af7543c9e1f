"""Making boards, and looking at them."""

import secrets
from typing import Annotated

from fastapi import Query, Response

from service.api.http.caller import Caller
from service.api.http.route import Calling, File, Reply, new_router, refusals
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
from service.runtime import shipped
from service.schemas import boards as schemas
from service.schemas.boards import BoardRequest, DiceSetList, ImageQuery, ImportQuery, PuzzleRequest
from service.solver.boards.board import DEFAULT_RULES, Board, Kind
from service.solver.boards.dice import roll
from service.solver.boards.dice_sets import DICE_SETS, choose_dice
from service.solver.boards.grid import Grid, grid_from_rows
from service.solver.boards.targeting import roll_within
from service.solver.budget import MICROSECOND, Budget
from service.solver.play.search import find_matches
from service.solver.puzzles.puzzle import Filler, make_puzzle
from service.solver.words.letters import normalize_word

router = new_router("boards")

_CREATING = (UnknownDictionary, Busy, StoreFull)
_PLAIN_ROLL = BoardRequest()


class SvgResponse(Response):
    media_type = "image/svg+xml"


@router.post("/boards", status_code=201, openapi_extra=refusals(TooHard, *_CREATING))
async def create_board(
    caller: Calling, reply: Reply, body: BoardRequest = _PLAIN_ROLL
) -> schemas.Board:
    """Rolls dice, each die once with a random face up; or, with `rows`, uploads a grid."""
    if (rows := body.rows) is None:
        board = await _rolled(caller, body)
    else:
        with InField("/rows"):
            grid = await caller.pool.run_sized(
                lambda: grid_from_rows(rows, caller.limits.max_grid_side), sum(map(len, rows))
            )
        board = _uploaded(grid, body)
    return await save(caller, board, body.ttl_seconds, reply)


@router.post("/boards/import", status_code=201, openapi_extra=refusals(InvalidFile, *_CREATING))
async def import_board(
    caller: Calling, reply: Reply, query: Annotated[ImportQuery, Query()], file: File
) -> schemas.Board:
    """Reads a grid from text, CSV, a Markdown table or JSON, with or without a title and labels."""
    grid = await caller.pool.run_sized(
        lambda: read_grid(file, caller.limits.max_grid_side), 2 * len(file)
    )
    return await save(caller, _uploaded(grid, query), query.ttl_seconds, reply)


@router.post(
    "/boards/generate", status_code=201, openapi_extra=refusals(WordsDoNotFit, TooHard, *_CREATING)
)
async def generate_board(caller: Calling, reply: Reply, body: PuzzleRequest) -> schemas.Board:
    """Hides words in a new grid. Every word is placed, or the request is refused."""
    _check_sides(caller, size=body.size, height=body.height, width=body.width)
    rules, language, seed = body.over(DEFAULT_RULES["puzzle"]), body.language or "en", _seed(body)
    filler = Filler(shipped.summary_of(language)["letters"], shipped.rude_words())
    with InField("/words"):
        grid, words = await caller.pool.run(
            lambda budget: make_puzzle(
                body.words, body.shape, rules.directions, filler, seed, caller.limits, budget
            )
        )
    board = Board("puzzle", grid, rules, language, seed=seed, words=words)
    return await save(caller, board, body.ttl_seconds, reply)


@router.get("/boards/{id}", openapi_extra=refusals(BoardNotFound))
async def get_board(caller: Calling, id: BoardId) -> schemas.Board:
    """The board, until it expires or is deleted."""
    return schemas.show_board(*await fetch(caller, id))


@router.delete("/boards/{id}", status_code=204, openapi_extra=refusals(BoardNotFound))
async def delete_board(caller: Calling, id: BoardId) -> None:
    """Removes the board before it expires."""
    if not await caller.store.delete_board(caller.owner, id):
        raise no_such_board()


@router.get(
    "/boards/{id}/image",
    response_class=SvgResponse,
    response_description="The picture.",
    openapi_extra=refusals(BoardNotFound, TooHard, Busy),
)
async def draw_board(
    caller: Calling, id: BoardId, query: Annotated[ImageQuery, Query()]
) -> SvgResponse:
    """An SVG of the board, with a word's path or a puzzle's answers drawn over it."""
    board = (await fetch(caller, id)).board
    board = board.under(board.rules.overridden(query.mode))
    with InField("/word"):
        word = query.word and normalize_word(query.word, caller.limits.max_word_letters)

    def picture(budget: Budget) -> str:
        budget.spend(2 * len(board.grid.tiles) * MICROSECOND)
        paths = [hidden.path for hidden in board.words] if query.solution else []
        if word:
            paths += [path for path, _ in find_matches(word, board, 1, budget)[0]]
        return svg.draw(board, paths)

    return SvgResponse(
        await caller.pool.run(picture), headers={"Content-Security-Policy": "script-src 'none'"}
    )


@router.get("/dice")
async def list_dice() -> DiceSetList:
    """The sets of dice, with their faces."""
    return {"sets": list(map(schemas.show_dice, DICE_SETS.values()))}


async def _rolled(caller: Caller, body: BoardRequest) -> Board:
    _check_sides(caller, size=body.size)
    dice = choose_dice(body.dice, body.size, body.language)
    size, seed, rules = body.size or dice.size, _seed(body), body.over(DEFAULT_RULES["dice"])
    grid = await caller.pool.run_sized(lambda: roll(dice, size, seed), size * size)
    board = Board("dice", grid, rules, dice.language, dice, seed)
    if (wanted := body.word_counts) is None:
        return board
    index = await caller.dictionaries.index(caller.owner, rules.dictionary or dice.language)
    return await caller.pool.run(lambda budget: roll_within(board, wanted, index, budget))


def _uploaded(grid: Grid, fields: BoardRequest | ImportQuery) -> Board:
    dice = choose_dice(fields.dice, None, fields.language) if fields.dice else None
    kind: Kind = "dice" if dice else "soup"
    language = dice.language if dice else fields.language or "en"
    return Board(kind, grid, fields.over(DEFAULT_RULES[kind]), language, dice)


def _seed(body: BoardRequest | PuzzleRequest) -> int:
    return secrets.randbits(schemas.SEED_BITS) if body.seed is None else body.seed


def _check_sides(caller: Caller, **sides: int | None) -> None:
    for name, side in sides.items():
        if side and side > caller.limits.max_grid_side:
            raise InvalidRequest(f"A side is at most {caller.limits.max_grid_side}.", f"/{name}")
