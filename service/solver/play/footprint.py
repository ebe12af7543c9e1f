"""Where the parts of one word lie on a grid, as sets of padded cells."""

from typing import NamedTuple

from service.solver.boards.grid import Grid
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.kernel.trace import locate_tiles

_SHORT_WORD = 32


class Footprint(NamedTuple):
    cells_of: dict[str, int]  # The cells of each tile that is part of the word.
    lengths: bytearray  # The length of each padded cell's tile, or 0 if the word lacks it.
    starting_at: list[list[tuple[int, int]]]  # The (length, cells) of tiles at each position.

    @property
    def pass_steps(self) -> int:
        """The cost of one shift and mask for each position of the word."""
        return len(self.starting_at) * (STEPS_PER_MICROSECOND // 2 + len(self.lengths) // 100)


def footprint_of(word: str, grid: Grid, budget: Budget) -> Footprint:
    budget.spend_in_kernel(len(grid.tiles) * 3)
    if len(word) > _SHORT_WORD:  # Finding a tile of several bytes in a long word is slow.
        extra_bytes = len("".join(grid.tiles).encode()) - len(grid.tiles)
        budget.spend(min(extra_bytes, len(grid.tiles)) * len(word) // 4)
    budget.spend((10 + len(word)) * STEPS_PER_MICROSECOND)
    cells_of, lengths = locate_tiles(grid.tiles, grid.width, word)
    starting_at: list[list[tuple[int, int]]] = [[] for _ in word]
    for tile, cells in cells_of.items():
        position = word.find(tile)
        while position >= 0:
            starting_at[position].append((len(tile), cells))
            position = word.find(tile, position + 1)
    return Footprint(cells_of, lengths, starting_at)
