"""Draws a board's grid, and paths on it."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, groupby, pairwise
from operator import add, sub
from typing import NamedTuple

from service.printing.design import Look, TypeSizes
from service.printing.marks import (
    INK,
    Band,
    Box,
    Lines,
    Loop,
    Mark,
    Measure,
    Point,
    Text,
    Tiles,
    width_of,
)
from service.solver.boards.board import Board
from service.solver.boards.grid import Path
from service.solver.words.letters import BLOCKED, WILDCARD, letter_count

_RULING = "#cbd2d9"
_TRAY = "#1f4e79"
_DIE = "#fffaf0"
_BLOCK = "#52606d"
# Each has a colour for a double, and one for more.
_LETTER_TINTS, _WORD_TINTS = ("#c5e3fa", "#9ccdf3"), ("#fcd2d2", "#f8b0b0")
_SHADE = "#e4e4e4"
_LIGHT_INK = "#8c8c8c"
_HIGHLIGHTS = ("#f59e0b", "#0ea5e9", "#22c55e", "#ec4899", "#8b5cf6", "#ef4444", "#14b8a6")
# This maps a tile's letter count to font size over cell size.
_FONT_SCALE = {1: 0.6, 2: 0.44, 3: 0.32}
# In large print, or to reach the smallest type, a letter may grow to these parts of its cell.
_MAX_HEIGHT, _MAX_WIDTH = 0.76, 0.9
_DIE_FACE = 0.85  # A die is smaller than its cell, and has bold letters.
_BOLD_LETTER = 1.12  # A wide letter is about this much wider in bold.
_THINNEST_PEN = 0.76  # A press needs 0.75 pt, and a PDF has its lengths rounded.
_CAP_HEIGHT, _X_HEIGHT = 0.72, 0.56


class PlacedGrid(NamedTuple):
    board: Board
    x: float
    y: float
    cell: float

    def background(self, *, ruled: bool = True) -> Iterator[Mark]:
        (height, width, tiles), cell = self.board.grid, self.cell
        if self.board.is_dice:
            rim, gap = cell / 12, cell / 18
            size = width * cell + 2 * rim, height * cell + 2 * rim
            yield Box(self.x - rim, self.y - rim, *size, _TRAY, cell / 4.5)
            for at, tile in enumerate(tiles):
                x, y = self._corner(at)
                fill = INK if tile == BLOCKED else _DIE
                yield Box(x + gap, y + gap, cell - 2 * gap, cell - 2 * gap, fill, cell / 7)
            yield from self._premium_tints(gap, cell / 7)
            return
        # A puzzle's blocked cells are outside its shape; a soup's are part of it.
        inside = [tile != BLOCKED for tile in tiles]
        if self.board.kind == "soup":
            blocked = (at for at, is_open in enumerate(inside) if not is_open)
            yield from (Box(*self._corner(at), cell, cell, _BLOCK) for at in blocked)
            inside = [True] * len(tiles)
        yield from self._premium_tints(0, 0)
        inner, outer = self._edges(inside)
        if ruled:
            yield Lines(inner, _RULING, cell / 40)
        yield Lines(outer, INK, max(cell / 18, 0.7))

    def letters(
        self, look: Look, measure: Measure, sizes: TypeSizes | None = None
    ) -> Iterator[Mark]:
        def face(text: str, scale: float) -> Text:
            size = max(self.cell * scale, sizes.smallest if sizes else 0)
            # Centre the text by its letters' height, since not every renderer centres vertically.
            drop = size * (_CAP_HEIGHT if _is_tall(text) else _X_HEIGHT) / 2
            return Text(0, drop, text, size, "middle", bold=look.bold or self.board.is_dice)

        scales = letter_scales(self.board, look, measure, fill=bool(sizes and sizes.fills_cells))
        faces = {tile: face(text, scales[tile]) for tile, text in _texts(self.board, look).items()}
        yield Tiles(*self._centre(0), self.cell, self.board.grid.rows, faces)
        # The labels tell the premiums apart where there is no colour.
        inset, size = self.cell * (0.11 if self.board.is_dice else 0.06), self.cell * 0.17
        for row, col, letter, word in self.board.rules.premiums:
            x, y = self._corner(row * self.board.grid.width + col)
            top = y + inset + size * _CAP_HEIGHT
            if letter > 1:
                yield Text(x + inset, top, f"{letter}L", size, bold=True)
            if word > 1:
                yield Text(x + self.cell - inset, top, f"{word}W", size, "right", bold=True)

    def highlights(self, paths: Sequence[Path]) -> Iterator[Mark]:
        """Marks each path for a screen, with a coloured band and a ring on its first cell."""
        for path, colour in zip(paths, cycle(_HIGHLIGHTS)):
            centres = list(map(self._centre, path))
            yield Band(centres * (2 if len(path) == 1 else 1), colour, min(self.cell * 0.67, 24))
            yield Loop(centres[0], centres[0], self.cell * 0.39, colour, self.cell / 18)

    def outlines(self, paths: Sequence[Path], *, is_light: bool) -> Iterator[Mark]:
        """Marks each path for paper. Letters that fill their cells need a lighter line."""
        radius, pen, ink = self.cell * 0.39, max(self.cell / 22, _THINNEST_PEN), INK
        if is_light:
            radius, pen, ink = self.cell * 0.44, _THINNEST_PEN, _LIGHT_INK
        may_bend = self.board.rules.mode == "adjacency"
        bent = [path for path in paths if may_bend or not _is_straight(path)]
        straight = [path for path in paths if not may_bend and _is_straight(path)]
        ends = [(self._centre(path[0]), self._centre(path[-1])) for path in straight]
        yield Lines(ends, _SHADE, 2 * radius)  # All shading comes first, so that it hides no loop.
        yield from (Loop(start, end, radius, ink, pen) for start, end in ends)
        for path in bent:
            # Draw beads on a string, because a broad band would hide which way a tight bend goes.
            centres = list(map(self._centre, path))
            beads = [(centre, centre) for centre in centres]
            for colour, extra in ((ink, pen), (_SHADE, -pen)):
                yield Lines([centres], colour, self.cell * 0.24 + extra)
                yield Lines(beads, colour, 2 * radius + extra)
            yield Lines(beads[:1], "#b4b4b4", 2 * radius - pen)

    def _premium_tints(self, gap: float, radius: float) -> Iterator[Box]:
        side = self.cell - 2 * gap
        for row, col, letter, word in self.board.rules.premiums:
            x, y = self._corner(row * self.board.grid.width + col)
            if (times := word if word > 1 else letter) > 1:
                tint = (_WORD_TINTS if word > 1 else _LETTER_TINTS)[times > 2]
                yield Box(x + gap, y + gap, side, side, tint, radius)

    def _corner(self, at: int) -> Point:
        row, col = divmod(at, self.board.grid.width)
        return self.x + col * self.cell, self.y + row * self.cell

    def _centre(self, at: int) -> Point:
        x, y = self._corner(at)
        return x + self.cell / 2, y + self.cell / 2

    def _edges(self, inside: Sequence[bool]) -> tuple[list[list[Point]], list[list[Point]]]:
        """Returns the lines between the shape's cells, and the lines of its outline."""
        height, width, _ = self.board.grid
        xs = [self.x + col * self.cell for col in range(width + 1)]
        ys = [self.y + row * self.cell for row in range(height + 1)]
        runs: tuple[list[list[Point]], ...] = ([], [], [])
        rows = [inside[at : at + width] for at in range(0, len(inside), width)]
        for row, start, end, sides in _borders(rows):
            runs[sides].append([(xs[start], ys[row]), (xs[end], ys[row])])
        for col, start, end, sides in _borders([inside[at::width] for at in range(width)]):
            runs[sides].append([(xs[col], ys[start]), (xs[col], ys[end])])
        return runs[2], runs[1]


def letter_scales(board: Board, look: Look, measure: Measure, *, fill: bool) -> dict[str, float]:
    """Maps each tile to its size of type over the cell's size: the usual one, or the largest."""
    room = _MAX_WIDTH * (_DIE_FACE if board.is_dice else 1 / _BOLD_LETTER if look.bold else 1)
    return {
        tile: min(
            _MAX_HEIGHT if fill else _FONT_SCALE[min(letter_count(tile), 3)],
            room / _tile_width(text, measure),
        )
        for tile, text in _texts(board, look).items()
    }


@lru_cache(maxsize=256)
def _tile_width(text: str, measure: Measure) -> float:
    """A book measures the same few tiles for every grid."""
    return max(width_of(text, measure), 0.1)


def _texts(board: Board, look: Look) -> dict[str, str]:
    tiles = (tile for tile in dict.fromkeys(board.grid.tiles) if tile != BLOCKED)
    return {tile: board.alphabet.lower(tile) if look.lower_case else tile for tile in tiles}


def _is_tall(text: str) -> bool:
    is_capital = text.isupper() or text.isdigit() or text == WILDCARD
    return is_capital or unicodedata.east_asian_width(text[0]) == "W"


def _is_straight(path: Path) -> bool:
    return len(set(map(sub, path[1:], path))) <= 1


def _borders(rows: Sequence[Sequence[bool]]) -> Iterator[tuple[int, int, int, int]]:
    """Yields each run of border: its line, start, end, and how many of its sides are inside."""
    outside = [False] * len(rows[0])
    for line, (above, below) in enumerate(pairwise([outside, *rows, outside])):
        end = 0
        for sides, stretch in groupby(map(add, above, below)):
            start, end = end, end + len(list(stretch))
            yield line, start, end, sides
