"""Finds one word along straight lines, in time linear in the grid."""

import heapq
from collections.abc import Iterator
from itertools import repeat

from service.solver.boards.board import Board
from service.solver.boards.grid import Direction, Directions, Grid, Path, is_choice
from service.solver.boards.padding import EVERYWHERE, members, moved, offsets_of, unpadded
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.play.footprint import Footprint, footprints_of


def straight_runs(
    word: str, board: Board, directions: Directions, budget: Budget, skipped: Path = ()
) -> Iterator[tuple[Path, Direction]]:
    """Yields each run of cells that spells `word` once, in reading order of its first cell."""
    grid = board.grid
    offsets = offsets_of(directions, grid.width)
    seen = {_ends(skipped, grid)} if skipped else set()
    for footprint in footprints_of(word, board, budget):
        budget.spend(len(directions) * footprint.pass_steps)
        starts = [
            zip(members(_starts(footprint, offset)), repeat(way))
            for way, offset in enumerate(offsets)
        ]
        for cell, way in heapq.merge(*starts):
            budget.spend(len(word) * STEPS_PER_MICROSECOND // 3 + STEPS_PER_MICROSECOND)
            path = []
            position = 0
            while position < len(word):
                path.append(unpadded(cell, grid.width))
                position += footprint.lengths[cell]
                cell += offsets[way]
            if (ends := _ends(path, grid)) not in seen:
                seen.add(ends)
                # A single cell runs in every direction, but people would call it east.
                yield path, "E" if len(path) == 1 and "E" in directions else directions[way]


def _ends(path: Path, grid: Grid) -> tuple[int, int]:
    """A run is the same backwards, unless its tiles could then stand for other letters."""
    first, last = path[0], path[-1]
    is_turned = first > last and not is_choice("".join([grid.tiles[cell] for cell in path]))
    return (last, first) if is_turned else (first, last)


def _starts(footprint: Footprint, offset: int) -> int:
    """Finds the cells from which the word runs by `offset`. It works back from the word's end."""
    length = len(footprint.starting_at)
    leads_on = [0] * length + [EVERYWHERE]
    cells = 0
    for position in reversed(range(length)):
        cells = 0
        for tile_length, tile_cells in footprint.starting_at[position]:
            cells |= tile_cells & leads_on[position + tile_length]
        leads_on[position] = moved(cells, -offset)
    return cells
