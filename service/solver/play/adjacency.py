"""Finds one word through adjacent cells.

At worst this is the Hamiltonian path problem. A plain search settles nearly every word at once.
For the rest, we rule out the cells that can't be used, and restart from the word's rarest letter.
Each restart tries the directions in a new order, with a growing number of steps, because one bad
early turn can cost more than all the other orders together.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import count
from operator import or_
from random import Random

from service.errors import TooHard
from service.solver.boards.board import Board
from service.solver.boards.padding import EVERYWHERE, moved, offsets_of
from service.solver.budget import Budget
from service.solver.kernel.trace import trace
from service.solver.play.footprint import Footprint, footprints_of

_PLAIN_STEPS = 2000
_ORDERS_PER_DOUBLING = 4

_Attempt = tuple[Sequence[int], Sequence[int], int, int]  # Spots, offsets, anchor and steps.


def adjacent_paths(
    word: str, board: Board, wanted: int, budget: Budget
) -> tuple[list[tuple[int, ...]], bool]:
    """Returns up to `wanted` paths, and whether the search finished within the budget."""
    grid = board.grid
    offsets = offsets_of(board.rules.directions, grid.width)
    found: dict[tuple[int, ...], None] = {}
    try:
        for footprint in footprints_of(word, board, budget):
            for spots, order, anchor, steps in _attempts(word, footprint, offsets, wanted, budget):
                budget.spend_in_kernel(len(footprint.lengths) // 4 + wanted * len(word) // 8)
                steps, lengths = min(steps, budget.kernel_steps), footprint.lengths
                paths, taken = trace(
                    lengths, spots, grid.width, order, anchor, wanted, steps, budget.cancelled
                )
                found |= dict.fromkeys(map(tuple, paths))
                budget.spend_in_kernel(taken)
                if taken <= steps or len(found) >= wanted:
                    break
            if len(found) >= wanted:
                break
    except TooHard:
        if not found:
            raise
        return list(found)[:wanted], False
    return list(found)[:wanted], True


def _attempts(
    word: str, footprint: Footprint, offsets: Sequence[int], wanted: int, budget: Budget
) -> Iterator[_Attempt]:
    """Yields the searches to try in turn. It stops if it proves that the word is not there."""
    spots = [0] * len(word)
    for position, tiles in enumerate(footprint.starting_at):
        for _, cells in tiles:
            spots[position] |= cells
    yield spots, offsets, 0, _PLAIN_STEPS
    budget.spend(2 * len(offsets) * footprint.pass_steps)
    spots, covering = _narrowed(footprint, offsets)
    if not spots[0] or not _has_the_letters(word, footprint, spots):
        return
    anchor = min(range(len(word)), key=lambda position: covering[position].bit_count())
    # Reading order hugs the walls, so it leaves the fewest holes behind.
    order = sorted(offsets)
    shuffler = Random(0)
    least_steps = _PLAIN_STEPS + len(word) * (len(word) + wanted)
    for attempt in count():
        yield spots, order, anchor, least_steps << attempt // _ORDERS_PER_DOUBLING
        order = shuffler.sample(order, len(order))


def _narrowed(footprint: Footprint, offsets: Sequence[int]) -> tuple[list[int], list[int]]:
    """Finds the cells that could start at each position, and cover it, if cells could be reused."""
    length = len(footprint.starting_at)
    reached = [EVERYWHERE] + [0] * length
    for position, tiles in enumerate(footprint.starting_at):
        for tile_length, cells in tiles:
            reached[position + tile_length] |= _around(cells & reached[position], offsets)
    backwards = [-offset for offset in offsets]
    leads_on = [0] * length + [EVERYWHERE]
    spots, covering = [0] * length, [0] * length
    for position in reversed(range(length)):
        for tile_length, cells in footprint.starting_at[position]:
            usable = cells & reached[position] & leads_on[position + tile_length]
            spots[position] |= usable
            for covered in range(position, position + tile_length):
                covering[covered] |= usable
        leads_on[position] = _around(spots[position], backwards)
    return spots, covering


def _around(cells: int, offsets: Sequence[int]) -> int:
    return reduce(or_, (moved(cells, offset) for offset in offsets), 0)


def _has_the_letters(word: str, footprint: Footprint, spots: Sequence[int]) -> bool:
    usable, supply = reduce(or_, spots), dict.fromkeys(word, 0)
    for tile, cells in footprint.cells_of.items():
        for character in tile:
            supply[character] += (cells & usable).bit_count()
    return all(word.count(character) <= there for character, there in supply.items())
