"""Rolls, uploads and generates boards, and keeps them."""

import secrets
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from service.dictionaries import shipped
from service.errors import BoardNotFound, InField, KeysRequired
from service.languages import LANGUAGES
from service.limits import Limits
from service.operations.lexicons import check_rules
from service.operations.rolls import rolling
from service.operations.services import Services
from service.operations.word_files import show_skipped
from service.reading.grids.reader import read_grid
from service.reading.grids.tiles import GridFile
from service.reading.text import UploadedFile
from service.runtime.caller import ANONYMOUS, Caller
from service.schemas import boards as schemas
from service.schemas.board_lists import BoardChanges, BoardPage, BoardQuery
from service.schemas.boards import BoardRequest, ImportQuery
from service.schemas.puzzles import PuzzleRequest
from service.solver.boards.board import Board
from service.solver.boards.grid import Grid, grid_from_rows
from service.solver.boards.rules import DEFAULT_RULES, Kind
from service.solver.budget import Budget
from service.solver.play.search import as_puzzle
from service.solver.puzzles.puzzle import make_puzzle
from service.store.listing import page_of_boards
from service.store.protocols import SavedBoard


async def create(services: Services, caller: Caller, request: BoardRequest) -> schemas.ShownBoard:
    if (rows := request.rows) is None:
        roll = await rolling(services, caller, request)
        return await _save(services, caller, roll, request)

    def upload(budget: Budget) -> Board:
        blank = request.blank_board(request.dice)
        with InField("rows"):
            grid = grid_from_rows(rows, services.limits.max_grid_side, blank.alphabet, budget)
        return _uploaded(blank, grid, request.words or (), (), request, services.limits, budget)

    return await _save(services, caller, upload, request)


async def import_file(
    services: Services, caller: Caller, query: ImportQuery, data: bytes
) -> schemas.ImportedBoard:
    found = await _read_file(services, caller, query, data)
    if found.fields:
        # The file's own language and dice decide how its tiles are read.
        query = query.over_file(found.fields)
        found = await _read_file(services, caller, query, data)
    words, clues = [each.word for each in found.words], [each.clue for each in found.words]
    blank = query.blank_board(query.dice)._replace(title=found.title)
    make = partial(_uploaded, blank, found.grid, words, clues, query, services.limits)
    board = await _save(services, caller, make, query)
    return {**board, "skipped": show_skipped(found.skipped), "encoding": found.encoding}


async def generate(
    services: Services, caller: Caller, request: PuzzleRequest
) -> schemas.ShownBoard:
    order = request.order(services.limits.max_grid_side)
    blank = request.blank_board()._replace(
        kind="puzzle", rules=request.rules, seed=request.seed_to_use()
    )
    lists = shipped.offensive_lists(blank.language)
    offensive = [await services.dictionaries.shipped_index(words) for words in lists]

    def make(budget: Budget) -> Board:
        filler = shipped.filler_for(blank.language, blank.alphabet, offensive, budget)
        budget.spend_on_input(sum(map(len, order.words)) * 4)
        has_digits = any(map(str.isdigit, "".join(order.words)))
        puzzle = make_puzzle(
            blank._replace(has_digits=has_digits), order, filler, services.limits, budget
        )
        return puzzle.with_grid(puzzle.grid, budget)

    return await _save(services, caller, make, request)


async def get(services: Services, caller: Caller, board_id: str) -> schemas.ShownBoard:
    return schemas.show_board(*await fetch(services, caller, board_id))


async def update(
    services: Services, caller: Caller, board_id: str, changes: BoardChanges
) -> schemas.ShownBoard:
    def change(saved: SavedBoard) -> SavedBoard:
        if "title" in changes.model_fields_set:
            saved = saved._replace(board=saved.board._replace(title=changes.title or None))
        if changes.ttl_seconds:
            now = services.store.clock.now()
            saved = saved._replace(expires_at=now + timedelta(0, changes.ttl_seconds))
        return saved

    if saved := await services.store.boards.change(caller.owner, board_id, change):
        return schemas.show_board(*saved)
    raise _no_such_board()


async def list_page(services: Services, caller: Caller, query: BoardQuery) -> BoardPage:
    if caller == ANONYMOUS:
        raise KeysRequired("keys_required")
    page, cursor = await page_of_boards(
        services.store.boards, caller.owner, query.kind, query.q, query.cursor, query.limit
    )
    return {"boards": list(page), "next_cursor": cursor}


async def delete(services: Services, caller: Caller, board_id: str) -> None:
    if not await services.store.boards.delete(caller.owner, board_id):
        raise _no_such_board()


async def fetch(services: Services, caller: Caller, board_id: str) -> SavedBoard:
    if saved := await services.store.boards.get(caller.owner, board_id):
        return saved
    raise _no_such_board()


async def _read_file(
    services: Services, caller: Caller, query: ImportQuery, data: bytes
) -> GridFile:
    blank = query.blank_board(query.dice)
    blank = blank._replace(rules=query.over(DEFAULT_RULES["dice" if blank.dice else "puzzle"]))
    file = UploadedFile(data, query.encoding, (LANGUAGES[blank.language].code_page,), query.sheet)
    read = partial(read_grid, file, blank, services.limits, schemas.FIELDS_IN_FILES)
    return await services.workers.run(caller, read, len(data))


async def _save(
    services: Services,
    caller: Caller,
    make: Callable[[Budget], Board],
    fields: schemas.NewBoardFields,
) -> schemas.ShownBoard:
    def made(budget: Budget) -> Board:
        return make(budget).with_own_words_spelled(services.limits.max_word_letters, budget)

    board = await services.scheduler.run(caller, made)
    await check_rules(services, caller.owner, board)
    board = board._replace(title=fields.title) if fields.title else board
    now = services.store.clock.now()
    saved = SavedBoard(secrets.token_hex(16), board, now, now + timedelta(0, fields.ttl_seconds))
    await services.store.boards.put(caller.owner, saved)
    return schemas.show_board(*saved)


def _uploaded(
    blank: Board,
    grid: Grid,
    words: Sequence[str],
    clues: Sequence[str],
    fields: schemas.NewBoardFields,
    limits: Limits,
    budget: Budget,
) -> Board:
    kind: Kind = "dice" if blank.dice else "puzzle" if words else "soup"
    board = blank._replace(kind=kind, rules=fields.over(DEFAULT_RULES[kind])).with_grid(
        grid, budget
    )
    with InField("words"):
        return as_puzzle(board, words, clues, limits.max_word_letters, budget) if words else board


def _no_such_board() -> BoardNotFound:
    return BoardNotFound("no_board")
