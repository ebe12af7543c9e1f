"""Draws boards as pictures, worksheets and books."""

from collections.abc import Sequence
from functools import partial

from service.errors import BoardNotFound, Fault, InField, InvalidRequest
from service.operations.boards import fetch
from service.operations.services import Services
from service.printing import documents
from service.printing.design import Design, Look, Wording
from service.runtime.caller import Caller
from service.schemas.sheets import BookRequest, ImageQuery, SheetQuery
from service.solver.boards.board import Board
from service.solver.play.search import find_matches

_MAX_BOOK_CELLS = 400_000


async def draw(services: Services, caller: Caller, board_id: str, query: ImageQuery) -> bytes:
    board = (await fetch(services, caller, board_id)).board
    board = board._replace(rules=board.rules.overridden(query.mode))
    with InField("word"):
        word = query.word and board.speller(services.limits.max_word_letters).spell(query.word)
    paths = [hidden.path for hidden in board.words if hidden.path] if query.solution else []
    if word:
        matches, _ = await services.scheduler.run(caller, partial(find_matches, word, board, 1))
        paths += [path for path, _ in matches]
    job = partial(documents.draw_picture, board, paths, _look(query))
    return await services.workers.run(caller, job, _size([board]))


async def print_sheet(
    services: Services, caller: Caller, board_id: str, query: SheetQuery
) -> documents.Pdf:
    design, board = _design(query), (await fetch(services, caller, board_id)).board
    job = partial(documents.draw_sheet, board, design, services.fonts)
    return await services.workers.run(caller, job, _size([board]))


async def print_book(services: Services, caller: Caller, request: BookRequest) -> documents.Pdf:
    design = _design(request)._replace(
        title=request.title,
        first_page=request.first_page,
        keys_per_page=request.keys_per_page,
        wording=Wording(**dict(request.wording or {})),
    )
    boards, cells = [], 0
    for at, board_id in enumerate(request.boards):
        try:
            boards.append((await fetch(services, caller, board_id)).board)
        except BoardNotFound as absent:
            raise BoardNotFound.of([Fault(("boards", at), absent.cause)]) from None
        if (cells := cells + len(boards[-1].grid.tiles)) > _MAX_BOOK_CELLS:
            raise InvalidRequest("book_too_large", "boards", most=_MAX_BOOK_CELLS)
    job = partial(documents.draw_book, boards, design, services.fonts)
    return await services.workers.run(caller, job, _size(boards))


def _size(boards: Sequence[Board]) -> int:
    """Gives the bytes of a file that takes about as long to read as these take to print."""
    listed = sum(
        100 + len(word.text) + len(word.clue or "") for each in boards for word in each.words
    )
    return listed + sum(10 * len(board.grid.tiles) for board in boards)


def _look(asked: ImageQuery | SheetQuery | BookRequest) -> Look:
    return Look(asked.list, asked.lower_case, asked.sort, asked.bold, asked.grid_lines)


def _design(asked: SheetQuery | BookRequest) -> Design:
    look = _look(asked)
    return Design(asked.size_in_points(), look, asked.style, asked.large_print, asked.solution)
