"""A board as a picture, a sheet, or a page of a book."""

from collections.abc import Sequence

from service.formats.drawing import svg
from service.formats.drawing.layout import Look, Paper, Printer, picture, title_of
from service.solver.boards.board import Board
from service.solver.boards.grid import Path
from service.solver.budget import MICROSECOND, MILLISECOND, Budget


def draw_picture(board: Board, paths: Sequence[Path], look: Look, budget: Budget) -> bytes:
    page = picture(board, paths, look, svg.measure, budget)
    return svg.write_svg(page, title_of(board), board.language)


def draw_sheet(board: Board, paper: Paper, look: Look, with_key: bool, budget: Budget) -> bytes:
    budget.spend_on_input(20 * MILLISECOND)
    from service.formats.drawing import pdf

    pages = Printer(paper, look, pdf.measure, budget).sheet(board, with_key)
    return pdf.write_pdf(pages, title_of(board), board.language)


def draw_book(
    boards: Sequence[Board],
    title: str | None,
    paper: Paper,
    look: Look,
    with_keys: bool,
    budget: Budget,
) -> bytes:
    # The layout pays as it goes. This much at once takes a long book straight to its lane.
    budget.spend_on_input(
        20 * MILLISECOND + sum(len(b.grid.tiles) for b in boards) * 20 * MICROSECOND
    )
    from service.formats.drawing import pdf

    pages = Printer(paper, look, pdf.measure, budget).book(boards, title, with_keys)
    return pdf.write_pdf(pages, title or title_of(boards[0]), boards[0].language)
