"""What drawing costs, in steps."""

from collections.abc import Sequence

from service.printing.listing import Item, ListColumns
from service.printing.marks import Band, Box, Lines, Loop, Mark, Page, Text, Tiles
from service.solver.boards.board import Board
from service.solver.boards.grid import Path
from service.solver.budget import STEPS_PER_MICROSECOND, STEPS_PER_MILLISECOND

OF_A_PDF = 20 * STEPS_PER_MILLISECOND
OF_A_BYTE = 5  # This is per byte of encoded text in a PDF, where a rare character takes dozens.
OF_TRYING_A_FONT = STEPS_PER_MICROSECOND
OF_EMBEDDING_A_FONT = 3 * STEPS_PER_MILLISECOND
OF_EMBEDDING_A_GLYPH = 10 * STEPS_PER_MICROSECOND
OF_A_SHAPED_PIECE = 10 * STEPS_PER_MICROSECOND


def of_finding_fonts(text: str) -> int:
    return 3 * STEPS_PER_MICROSECOND + len(text) * STEPS_PER_MICROSECOND // 2


def of_shaping(text: str) -> int:
    return (40 + 5 * len(text)) * STEPS_PER_MICROSECOND


def of_picture(board: Board, paths: Sequence[Path]) -> int:
    cells = len(board.grid.tiles) * (16 if board.is_dice else 10) + 4 * sum(map(len, paths))
    return (cells + 100 * len(board.words) + _characters(board) * 3 // 4) * STEPS_PER_MICROSECOND


def of_listing(items: Sequence[Item]) -> int:
    return sum(
        6 * STEPS_PER_MICROSECOND + len(item.text) * STEPS_PER_MICROSECOND // 5 for item in items
    )


def of_wrapping(columns: ListColumns) -> int:
    return (20 + 2 * columns.line_count + len(columns.waiting)) * STEPS_PER_MICROSECOND


def of_page(page: Page) -> int:
    """Covers both making the page's marks and writing them in a PDF."""
    return 400 * STEPS_PER_MICROSECOND + sum(map(_of_mark, page.marks))


def forecast(board: Board, with_key: bool) -> int:
    """Estimates the cost of printing a board, so that a long book can be refused at the start."""
    cells, words = len(board.grid.tiles), len(board.words)
    sheet = 1500 + cells * (10 if board.is_dice else 0.9) + 25 * words + 0.58 * _characters(board)
    key = 800 + 0.9 * cells + 35 * words if with_key and words else 0
    return int(sheet + key) * STEPS_PER_MICROSECOND


def _of_mark(mark: Mark) -> int:
    match mark:
        case Text():
            return 7 * STEPS_PER_MICROSECOND + len(mark.text) * STEPS_PER_MICROSECOND // 25
        case Tiles(rows=rows, faces=faces):
            return (
                len(rows) * (8 + len(rows[0]) * 2 // 3) + 14 * len(faces)
            ) * STEPS_PER_MICROSECOND
        case Lines(runs=runs):
            return (7 + 2 * len(runs) + sum(map(len, runs))) * STEPS_PER_MICROSECOND
        case Band(points=points):
            return (8 + len(points)) * STEPS_PER_MICROSECOND
        case Box() | Loop():
            return 9 * STEPS_PER_MICROSECOND


def _characters(board: Board) -> int:
    return sum(len(w.text) + len(w.clue or "") + sum(map(len, w.also)) for w in board.words)
