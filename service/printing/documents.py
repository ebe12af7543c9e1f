"""Draws a board as a picture or a worksheet, and several boards as a book.

The modules that shape text and write PDFs are slow to import, so they are imported when used.
"""

import pathlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from service.errors import InField, InvalidRequest
from service.printing import svg
from service.printing.book import USUAL_KEYS_PER_PAGE, Book
from service.printing.design import Design, Look
from service.printing.listing import as_listed, plain
from service.printing.pages import Pages, least_gutter
from service.printing.picture import picture
from service.printing.sheets import Sheet
from service.printing.wording import title_of
from service.solver.boards.board import Board
from service.solver.boards.grid import Path

if TYPE_CHECKING:
    from service.printing.shaping import Shaper


class Pdf(NamedTuple):
    content: bytes
    continued: list[tuple[int, int, int]]
    fewer_keys: int | None


def draw_picture(board: Board, paths: Sequence[Path], look: Look) -> bytes:
    page = picture(as_listed(board, look), paths, look, _shaper(None).estimate)
    return svg.write_svg(page, title_of(board), board.language)


def draw_sheet(board: Board, design: Design, fonts: pathlib.Path | None) -> Pdf:
    try:
        return draw_book([board], design._replace(keys_per_page=1), fonts, numbered=False)
    except InvalidRequest as refusal:  # Its request has no `boards` to point at.
        raise InvalidRequest.of(cause=refusal.cause) from None


def draw_book(
    boards: Sequence[Board], design: Design, fonts: pathlib.Path | None, *, numbered: bool = True
) -> Pdf:
    from service.printing import pdf

    boards, shaper = [as_listed(board, design.look) for board in boards], _shaper(fonts)
    for name, text in design.wording._asdict().items():
        with InField("wording", name):
            shaper.measure(plain(text or ""))
    sheets = [
        Sheet(board, number if len(boards) > 1 else None, design, shaper.measure)
        for number, board in enumerate(boards, 1)
    ]
    right_to_left = all(board.right_to_left for board in boards)
    about = pdf.About(design.title or title_of(boards[0]), boards[0].language, right_to_left)
    book, count = Book(sheets, design, shaper.measure), len(boards)
    count += -(-len(boards) // (design.keys_per_page or USUAL_KEYS_PER_PAGE)) * design.with_keys
    # The gutter depends on the page count. If long lists add many pages, the book is set again.
    while True:
        pages = Pages(design, shaper.measure, count, numbered=numbered, right_to_left=right_to_left)
        content = pdf.write_pdf(book.lay_out(pages), about, shaper)
        if design.style != "book" or pages.gutter > least_gutter(pages.number):
            return Pdf(content, list(book.continued(pages.frame)), book.keys_per_page)
        count = pages.number - design.first_page


def _shaper(folder: pathlib.Path | None) -> "Shaper":
    from service.printing.fonts import fonts_with
    from service.printing.shaping import Shaper

    return Shaper(fonts_with(folder))
