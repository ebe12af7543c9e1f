"""Draws a board as an SVG that needs no script, style sheet or font of its own."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape

from service.languages import LANGUAGES
from service.solver.boards.board import Board
from service.solver.boards.grid import Path
from service.solver.budget import MICROSECOND, Budget
from service.solver.words.letters import BLOCKED, letter_count

_INK = "#1f2933"
_LINE = "#cbd2d9"
_TRAY = "#1f4e79"
_DIE = "#fffaf0"
_BLOCK = "#52606d"
_HIGHLIGHTS = ("#f59e0b", "#0ea5e9", "#22c55e", "#ec4899", "#8b5cf6", "#ef4444", "#14b8a6")
_FONT = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_MARGIN = 16
_DIE_CELL = 72
_SOUP_CELL = 36
_LIST_FONT = 16
_LIST_LINE = 24
_FONT_SCALE = {1: 0.56, 2: 0.44, 3: 0.32}  # By a tile's letters, as a share of the cell.
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def draw(board: Board, paths: Sequence[Path], budget: Budget) -> str:
    budget.spend(2 * len(board.grid.tiles) * MICROSECOND)
    cell = _DIE_CELL if board.kind == "dice" else _SOUP_CELL
    grid_width, grid_height = board.grid.width * cell, board.grid.height * cell
    texts = [_NOT_XML.sub(" ", " / ".join((hidden.text, *hidden.also))) for hidden in board.words]
    column_width = max(map(_text_width, texts), default=0) + _LIST_FONT
    inner_width = max(grid_width, column_width)
    columns = inner_width // column_width
    list_rows = -(-len(texts) // columns)
    width = inner_width + 2 * _MARGIN
    height = grid_height + 2 * _MARGIN + (list_rows * _LIST_LINE + _MARGIN if texts else 0)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" lang="{board.language}" '
            f'font-family="{_FONT}">',
            f"<title>{LANGUAGES[board.language].wording[board.kind]}</title>",
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            f'<g transform="translate({(width - grid_width) // 2} {_MARGIN})">',
            *(_dice(board, cell) if board.kind == "dice" else _ruled_grid(board, cell)),
            *_highlights(paths, board.grid.width, cell),
            *_letters(board, cell),
            "</g>",
            *_word_list(texts, list_rows, inner_width // columns, grid_height + 2 * _MARGIN),
            "</svg>\n",
        ]
    )


def _cells(board: Board, cell: int) -> Iterator[tuple[int, int, str]]:
    for at, tile in enumerate(board.grid.tiles):
        row, col = divmod(at, board.grid.width)
        yield col * cell, row * cell, tile


def _dice(board: Board, cell: int) -> Iterator[str]:
    width, height = board.grid.width * cell + 12, board.grid.height * cell + 12
    yield f'<rect x="-6" y="-6" width="{width}" height="{height}" rx="16" fill="{_TRAY}"/>'
    for x, y, tile in _cells(board, cell):
        yield (
            f'<rect x="{x + 4}" y="{y + 4}" width="{cell - 8}" height="{cell - 8}" rx="10" '
            f'fill="{_INK if tile == BLOCKED else _DIE}"/>'
        )


def _ruled_grid(board: Board, cell: int) -> Iterator[str]:
    width, height = board.grid.width * cell, board.grid.height * cell
    for x, y, tile in _cells(board, cell):
        if tile == BLOCKED:
            yield f'<rect x="{x}" y="{y}" width="{cell}" height="{cell}" fill="{_BLOCK}"/>'
    across = "".join(f"M0 {y}H{width}" for y in range(cell, height, cell))
    down = "".join(f"M{x} 0V{height}" for x in range(cell, width, cell))
    yield f'<path d="{across}{down}" fill="none" stroke="{_LINE}"/>'
    yield f'<rect width="{width}" height="{height}" fill="none" stroke="{_INK}" stroke-width="2"/>'


def _highlights(paths: Sequence[Path], grid_width: int, cell: int) -> Iterator[str]:
    """A band along each path, under the letters, with a ring on its first cell."""
    for number, path in enumerate(paths):
        colour = _HIGHLIGHTS[number % len(_HIGHLIGHTS)]
        centres = [
            (at % grid_width * cell + cell // 2, at // grid_width * cell + cell // 2) for at in path
        ]
        # A band of one point would not be drawn.
        points = " ".join(f"{x},{y}" for x, y in (centres * 2 if len(centres) == 1 else centres))
        yield (
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-opacity="0.5" '
            'stroke-width="24" stroke-linecap="round" stroke-linejoin="round"/>'
        )
        yield (
            f'<circle cx="{centres[0][0]}" cy="{centres[0][1]}" r="{cell * 0.39:.0f}" fill="none" '
            f'stroke="{colour}" stroke-width="{cell // 18}"/>'
        )


def _letters(board: Board, cell: int) -> Iterator[str]:
    is_dice = board.kind == "dice"
    usual_size = round(cell * _FONT_SCALE[1])
    weight = "bold" if is_dice else "normal"
    yield f'<g fill="{_INK}" text-anchor="middle" font-size="{usual_size}" font-weight="{weight}">'
    for x, y, tile in _cells(board, cell):
        if tile != BLOCKED:
            size = round(cell * _FONT_SCALE[letter_count(tile)])
            # By the height of a capital: not every renderer knows `dominant-baseline`.
            baseline = y + cell // 2 + round(size * 0.36)
            sized = "" if size == usual_size else f' font-size="{size}"'
            yield f'<text x="{x + cell // 2}" y="{baseline}"{sized}>{escape(tile)}</text>'
    yield "</g>"


def _word_list(texts: Sequence[str], rows: int, column_width: int, top: int) -> Iterator[str]:
    for number, text in enumerate(texts):
        column, row = divmod(number, rows)
        x, y = _MARGIN + column * column_width, top + row * _LIST_LINE + _LIST_FONT
        yield f'<text x="{x}" y="{y}" font-size="{_LIST_FONT}" fill="{_INK}">{escape(text)}</text>'


def _text_width(text: str) -> int:
    """A generous guess, since the viewer picks the font."""

    def ems(character: str) -> float:
        if character in "MWmw" or unicodedata.east_asian_width(character) in "WF":
            return 1
        return 0.58 if character.isascii() and not character.isupper() else 0.76

    return round(sum(map(ems, text)) * _LIST_FONT)
