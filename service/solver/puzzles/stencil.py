"""Turns a shape into cells of a grid. They are one piece, with no hole but the shape's own."""

from collections.abc import Iterator

from service.solver.boards.grid import ALL_DIRECTIONS
from service.solver.boards.padding import members, moved, offsets_of, padded, set_of, unpadded
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.puzzles.shapes import HOLES, SHAPES, Shape

_SIDES = ("N", "E", "S", "W")


def cells_in(name: str, height: int, width: int, budget: Budget) -> list[int]:
    """Stretches the shape over the grid, and mends what rounding to cells has done to it."""
    budget.spend((30 + 4 * height * width) * STEPS_PER_MICROSECOND)
    cells = _mended(_centred_in(SHAPES[name], height, width), height, width)
    if name in HOLES:
        # A hole keeps a wall all round it, even if that leaves no hole in a tiny grid.
        hole = _centred_in(HOLES[name], height, width)
        for offset in offsets_of(ALL_DIRECTIONS, width):
            hole &= moved(cells, offset)
        cells &= ~hole
    return [unpadded(cell, width) for cell in members(cells)]


def _centred_in(shape: Shape, height: int, width: int) -> int:
    """Returns the set of cells whose centres are inside the shape."""
    return set_of(
        padded(row * width + col, width)
        for row in range(height)
        for col in range(width)
        if shape((2 * col + 1 - width) / width, (2 * row + 1 - height) / height)
    )


def _mended(cells: int, height: int, width: int) -> int:
    """Fills the holes, and keeps the largest piece."""
    grid = sum(((1 << width) - 1) << padded(row * width, width) for row in range(height))
    with_padding = (1 << (height + 2) * (width + 1) + 1) - 1
    outside = _spread(with_padding & ~grid, with_padding & ~cells, width)
    pieces = list(_pieces(grid & ~outside, width))
    most = max(map(int.bit_count, pieces), default=0)
    largest = [piece for piece in pieces if piece.bit_count() == most]
    # With no piece, or only mirror images, the grid is too narrow to show a shape at all.
    return largest[0] if len(largest) == 1 else grid


def _pieces(cells: int, width: int) -> Iterator[int]:
    while cells:
        piece = _spread(cells & -cells, cells, width)
        yield piece
        cells &= ~piece


def _spread(cells: int, within: int, width: int) -> int:
    """Adds every cell of `within` that is joined to `cells` side by side."""
    before = 0
    while cells != before:
        before = cells
        for offset in offsets_of(_SIDES, width):
            cells |= moved(cells, offset) & within
    return cells
