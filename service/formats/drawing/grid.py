"""Draws a board's grid, and paths on it."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import atan2, cos, pi, sin
from typing import NamedTuple

from service.formats.drawing.marks import INK, Band, Box, Lines, Mark, Point, Text
from service.solver.boards.board import Board
from service.solver.boards.grid import Path
from service.solver.words.letters import BLOCKED, letter_count

_RULING = "#cbd2d9"
_TRAY = "#1f4e79"
_DIE = "#fffaf0"
_BLOCK = "#52606d"
_SHADE = "#c8c8c8"
_HIGHLIGHTS = ("#f59e0b", "#0ea5e9", "#22c55e", "#ec4899", "#8b5cf6", "#ef4444", "#14b8a6")
_FONT_SCALE = {1: 0.6, 2: 0.44, 3: 0.32}  # By a tile's letters, as a share of the cell.
_CAP_HEIGHT, _X_HEIGHT = 0.72, 0.56


class PlacedGrid(NamedTuple):
    board: Board
    x: float
    y: float
    cell: float

    def ground(self, *, ruled: bool = True) -> Iterator[Mark]:
        (height, width, tiles), cell = self.board.grid, self.cell
        if self.board.is_dice:
            rim, gap = cell / 12, cell / 18
            size = width * cell + 2 * rim, height * cell + 2 * rim
            yield Box(self.x - rim, self.y - rim, *size, _TRAY, cell / 4.5)
            for at, tile in enumerate(tiles):
                x, y = self._corner(at)
                fill = INK if tile == BLOCKED else _DIE
                yield Box(x + gap, y + gap, cell - 2 * gap, cell - 2 * gap, fill, cell / 7)
            return
        # A puzzle's blocked cells are outside its shape; a soup's are part of it.
        is_soup = self.board.kind == "soup"
        inside = {at for at, tile in enumerate(tiles) if is_soup or tile != BLOCKED}
        yield from (
            Box(*self._corner(at), cell, cell, _BLOCK)
            for at in sorted(inside)
            if tiles[at] == BLOCKED
        )
        inner, outer = self._edges(inside)
        if ruled:
            yield Lines(inner, _RULING, cell / 40)
        yield Lines(outer, INK, max(cell / 18, 0.7))

    def letters(self, lower_case: bool) -> Iterator[Mark]:
        for at, tile in enumerate(self.board.grid.tiles):
            if tile != BLOCKED:
                (x, y), size = self._centre(at), self.cell * _FONT_SCALE[letter_count(tile)]
                # By the letters' height: not every renderer can centre text upright.
                y += size * (_X_HEIGHT if lower_case else _CAP_HEIGHT) / 2
                text = self.board.alphabet.lower(tile) if lower_case else tile
                yield Text(x, y, text, size, "middle", bold=self.board.is_dice)

    def highlights(self, paths: Sequence[Path]) -> Iterator[Mark]:
        """For a screen: a coloured band along each path, with a ring on its first cell."""
        for path, colour in zip(paths, cycle(_HIGHLIGHTS)):
            centres = list(map(self._centre, path))
            yield Band(centres * (2 if len(path) == 1 else 1), colour, min(self.cell * 0.67, 24))
            yield Lines([_loop(centres[0], centres[0], self.cell * 0.39)], colour, self.cell / 18)

    def outlines(self, paths: Sequence[Path]) -> Iterator[Mark]:
        """For paper: each path outlined in black."""
        radius, pen = self.cell * 0.39, max(self.cell / 22, 0.45)
        for path in paths:
            centres = list(map(self._centre, path))
            if len(self.board.grid.steps_along(path)) <= 1 and self.board.rules.mode != "adjacency":
                yield Band([centres[0], centres[-1]], _SHADE, 2 * radius)
                yield Lines([_loop(centres[0], centres[-1], radius)], INK, pen)
                continue
            # Beads on a string, as a broad band would hide which way a tight bend goes.
            beads = [(centre, centre) for centre in centres]
            for colour, extra in ((INK, pen), ("#e4e4e4", -pen)):
                yield Lines([centres], colour, self.cell * 0.24 + extra)
                yield Lines(beads, colour, 2 * radius + extra)
            yield Lines(beads[:1], "#b4b4b4", 2 * radius - pen)

    def _corner(self, at: int) -> Point:
        row, col = divmod(at, self.board.grid.width)
        return self.x + col * self.cell, self.y + row * self.cell

    def _centre(self, at: int) -> Point:
        x, y = self._corner(at)
        return x + self.cell / 2, y + self.cell / 2

    def _edges(self, inside: set[int]) -> tuple[list[list[Point]], list[list[Point]]]:
        """The sides that have the shape on both sides, and those that have it on one."""
        height, width, _ = self.board.grid
        runs: tuple[list[list[Point]], ...] = ([], [], [])

        def has(row: int, col: int) -> bool:
            return 0 <= col < width and row * width + col in inside

        across = [(r, c, 0, 1) for r in range(height + 1) for c in range(width)]
        down = [(r, c, 1, 0) for c in range(width + 1) for r in range(height)]
        for row, col, rows, cols in across + down:
            start = self.x + col * self.cell, self.y + row * self.cell
            end = self.x + (col + cols) * self.cell, self.y + (row + rows) * self.cell
            alike = runs[has(row, col) + has(row - cols, col - rows)]
            if alike and alike[-1][-1] == start and alike[-1][0][cols] == end[cols]:
                alike[-1][-1] = end
            else:
                alike.append([start, end])
        return runs[2], runs[1]


def _loop(start: Point, end: Point, radius: float) -> list[Point]:
    heading = atan2(end[1] - start[1], end[0] - start[0])
    points = [
        (x + radius * cos(angle), y + radius * sin(angle))
        for (x, y), facing in ((end, heading), (start, heading + pi))
        for angle in (facing + pi * (step / 10 - 0.5) for step in range(11))
    ]
    return [*points, points[0]]
