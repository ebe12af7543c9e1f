"""Lays out a board for a screen."""

from collections.abc import Sequence
from math import inf

from service.printing.blanks import message_blanks
from service.printing.design import Look
from service.printing.grid import PlacedGrid
from service.printing.listing import ListColumns, Listing, centred, items_of, plain
from service.printing.marks import Frame, Mark, Measure, Page, mirrored, width_of
from service.solver.boards.board import Board
from service.solver.boards.grid import Path

_MARGIN = 16
_TEXT_SIZE, _TITLE_SIZE = 16, 26
_MAX_TEXT_EMS = 36  # Text widens the picture up to this, and then wraps.


def picture(board: Board, paths: Sequence[Path], look: Look, measure: Measure) -> Page:
    """The page is as large as its content."""
    (height, width, _), cell = board.grid, 72 if board.is_dice else 36
    items = items_of(board, look)
    texts = [board.title or "", *(f"{item.number} {item.text}" for item in items)]
    widest = max(width_of(plain(text), measure) for text in texts)
    inner = max(width * cell, min(widest + 1, _MAX_TEXT_EMS) * _TEXT_SIZE)
    frame = Frame(_MARGIN, _MARGIN, inner, inf)
    marks: list[Mark] = []
    if board.title:
        frame = centred(board.title, _TITLE_SIZE, frame, measure, marks, bold=True).below(8)
    grid = PlacedGrid(board, frame.x + (inner - width * cell) / 2, frame.y, cell)
    marks += [
        *grid.background(ruled=look.grid_lines),
        *grid.highlights(paths),
        *grid.letters(look, measure),
    ]
    frame = frame.below(height * cell + _MARGIN)
    if items:
        columns = ListColumns(Listing(items, measure), inner, _TEXT_SIZE, page_height=inf)
        marks += columns.pour(frame._replace(height=columns.height))
        frame = frame.below(columns.height + _MARGIN)
    frame = message_blanks(board, _TEXT_SIZE, frame, marks)
    return Page(
        inner + 2 * _MARGIN, frame.y, mirrored(marks, frame) if board.right_to_left else marks
    )
