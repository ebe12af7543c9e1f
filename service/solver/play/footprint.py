"""Where the parts of one word lie on a grid, as sets of cells.

A set is an integer with a bit for each padded cell (see `kernel`), so one shift moves every
cell of it a step.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from service.solver.boards.grid import MOVES, Directions, Grid
from service.solver.budget import MICROSECOND, Budget
from service.solver.kernel.trace import locate_tiles

EVERYWHERE = -1


class Footprint(NamedTuple):
    cells_of: dict[str, int]  # For each tile that is part of the word.
    lengths: bytearray  # The length of such a tile, for each padded cell.
    starting_at: list[list[tuple[int, int]]]  # For each position: (tile length, its cells).

    @property
    def pass_steps(self) -> int:
        """The cost of one shift and mask for each position of the word."""
        return len(self.starting_at) * (MICROSECOND // 2 + len(self.lengths) // 100)


def footprint_of(word: str, grid: Grid, budget: Budget) -> Footprint:
    budget.spend_in_kernel(len(grid.tiles) * 3)
    budget.spend(len(word) * MICROSECOND)
    cells_of, lengths = locate_tiles(grid.tiles, grid.width, word)
    starting_at: list[list[tuple[int, int]]] = [[] for _ in word]
    for tile, cells in cells_of.items():
        position = word.find(tile)
        while position >= 0:
            starting_at[position].append((len(tile), cells))
            position = word.find(tile, position + 1)
    return Footprint(cells_of, lengths, starting_at)


@lru_cache(maxsize=256)
def offsets_of(directions: Directions, width: int) -> tuple[int, ...]:
    """What a step in each direction adds to a padded cell."""
    return tuple(MOVES[name][0] * (width + 1) + MOVES[name][1] for name in directions)


def unpadded(cell: int, width: int) -> int:
    cell -= width + 2
    return cell - cell // (width + 1)


def moved(cells: int, offset: int) -> int:
    return cells << offset if offset >= 0 else cells >> -offset


def members(cells: int) -> Iterator[int]:
    """The cells of a set, in reading order."""
    digits = bin(cells)
    last = len(digits) - 1
    at = digits.rfind("1")
    while at >= 0:
        yield last - at
        at = digits.rfind("1", 0, at)
