"""Making boards, and looking at them."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from fastapi import Query, Response

from service.api.http.answers import answer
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
from service.formats.grids.reader import read_grid
from service.formats.text import TextFile
from service.languages import DEFAULT_LANGUAGE, DICE_SETS, LANGUAGES, Language, choose_dice
from service.runtime import shipped
from service.runtime.dictionaries import unknown_dictionary
from service.schemas import boards as schemas
from service.schemas.boards import BoardRequest, ImportQuery
from service.schemas.puzzles import PuzzleRequest
from service.solver.boards.board import DEFAULT_RULES, Board, Kind
from service.solver.boards.dice import DiceSet, own_dice, roll
from service.solver.boards.grid import Grid, grid_from_rows
from service.solver.budget import Budget
from service.solver.play.goals import NOTHING_OFFENSIVE, roll_to_order
from service.solver.play.search import with_words
from service.solver.puzzles.puzzle import make_puzzle
from service.solver.words.alphabet import Alphabet

router = new_router("boards")

_CREATING = (UnknownDictionary, Busy, StoreFull)
_PLAIN_ROLL = BoardRequest()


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
    return await save(caller, board, body)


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
    return await save(caller, await _uploaded(caller, grid, words, query), query)


@router.post(
    "/boards/generate",
    status_code=201,
    responses=refusals(WordsDoNotFit, TooHard, *_CREATING),
    response_model=schemas.Board,
)
async def generate_board(caller: Caller, body: PuzzleRequest) -> Response:
    """Hides words in a new grid. Every word is placed, or the request is refused."""
    order, language = body.order(caller.limits.max_grid_side), body.language or DEFAULT_LANGUAGE
    alphabet = LANGUAGES[language].spelling(body.exact_letters)
    blank = Board(
        "puzzle", Grid(0, 0, ()), body.rules, language, seed=_seed(body), alphabet=alphabet
    )

    def make(budget: Budget) -> Board:
        filler = shipped.filler_for(language, alphabet, budget)
        return make_puzzle(blank, order, filler, caller.limits, budget)

    board = await caller.run(make)
    return await save(caller, board, body)


@router.get("/boards/{id:board}", responses=refusals(BoardNotFound), response_model=schemas.Board)
async def get_board(caller: Caller, id: BoardId) -> Response:
    """The board, until it expires or is deleted."""
    return answer(schemas.show_board(*await fetch(caller, id)))


@router.delete("/boards/{id:board}", status_code=204, responses=refusals(BoardNotFound))
async def delete_board(caller: Caller, id: BoardId) -> None:
    """Removes the board before it expires."""
    if not await caller.store.delete_board(caller.owner, id):
        raise no_such_board()


async def _rolled(caller: Caller, body: BoardRequest) -> Board:
    sides, alphabet = body.sides(caller.limits.max_grid_side), _alphabet(body)
    if body.faces:
        with InField("/faces"):
            dice = await caller.run(partial(own_dice, body.faces, _language(body).code, alphabet))
            _check_enough(dice, sides)
    else:
        side = sides[0] if sides and sides[0] == sides[1] else None
        dice = choose_dice(body.dice, side, body.language)
    height, width = sides or (dice.size, dice.size)
    seed, rules = _seed(body), body.over(DEFAULT_RULES["dice"])
    grid = await caller.run(partial(roll, dice, height, width, seed))
    board = Board("dice", grid, rules, dice.language, dice, seed, alphabet=alphabet)
    board = await _to_order(caller, board, body)
    return board._replace(dice=None) if body.faces else board


def _check_enough(dice: DiceSet, sides: tuple[int, int] | None) -> None:
    count = len(dice.dice)
    if sides is None and count != dice.size**2:
        raise InvalidRequest(f"{count} dice make no square. Give `height` and `width`.")
    if sides and count < sides[0] * sides[1]:
        raise InvalidRequest(f"{count} dice are too few for {sides[0]}×{sides[1]}.")


async def _to_order(caller: Caller, board: Board, body: BoardRequest) -> Board:
    word_goals = body.word_goals
    goals = word_goals + [NOTHING_OFFENSIVE] * board.rules.family_friendly
    if not goals and body.contains is None:
        return board
    with InField("/contains"):
        speller = board.speller(caller.limits.max_word_letters)
        word = None if body.contains is None else speller.spell(body.contains)
    name = (board.rules.dictionary or board.language) if word_goals else None
    lexicon = await lexicon_for(caller, board, name, with_common=bool(word_goals))
    if body.common_counts and not lexicon.common:
        raise unknown_dictionary(f"{board.language}-common", "/common_dictionary")
    return await caller.run(partial(roll_to_order, board, word, goals, lexicon))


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
