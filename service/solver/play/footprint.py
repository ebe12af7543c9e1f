"""Where the parts of one word lie on a grid, as sets of padded cells."""

from collections.abc import Iterable, Iterator
from itertools import groupby, product
from typing import NamedTuple

from service.solver.boards.board import Board
from service.solver.boards.padding import padded, set_of
from service.solver.boards.readings import choices_on
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.kernel.trace import locate_tiles
from service.solver.words.letters import split_parts

_SHORT_WORD = 32


class Footprint(NamedTuple):
    cells_of: dict[str, int]  # The cells of each tile that is part of the word.
    lengths: bytearray  # The length of each padded cell's tile, or 0 if the word lacks it.
    starting_at: list[list[tuple[int, int]]]  # The (length, cells) of tiles at each position.

    @property
    def pass_steps(self) -> int:
        """The cost of one shift and mask for each position of the word."""
        return len(self.starting_at) * (STEPS_PER_MICROSECOND // 2 + len(self.lengths) // 100)


def footprints_of(word: str, board: Board, budget: Budget) -> Iterator[Footprint]:
    """There is nearly always one. But a cell has a single length in a footprint, so a tile such as
    `QU/K` makes two for a word that has both its sides.
    """
    grid, choices = board.grid, choices_on(board, split_parts(word), budget)
    budget.spend_in_kernel(len(grid.tiles) * 3)
    if len(word) > _SHORT_WORD:  # Finding a tile of several bytes in a long word is slow.
        extra_bytes = len("".join(grid.tiles).encode()) - len(grid.tiles)
        budget.spend(min(extra_bytes, len(grid.tiles)) * len(word) // 4)
    budget.spend((10 + len(word)) * STEPS_PER_MICROSECOND)
    cells_of, lengths = locate_tiles(grid.tiles, grid.width, word)
    if not choices:
        yield _footprint(word, cells_of, lengths)
        return
    budget.spend(len(choices) * 5 * STEPS_PER_MICROSECOND + len(grid.tiles) * 30)
    groups = {tile: _by_length(texts, word) for tile, texts in choices.items()}
    ways = {
        padded(at, grid.width): way for at, t in enumerate(grid.tiles) if (way := groups.get(t))
    }
    for chosen in product(*ways.values()):
        budget.spend((20 + len(word) + len(ways)) * STEPS_PER_MICROSECOND)
        cells_with: dict[tuple[str, ...], list[int]] = {}
        for cell, texts in zip(ways, chosen, strict=True):
            cells_with.setdefault(texts, []).append(cell)
            lengths[cell] = len(texts[0])
        found = dict(cells_of)
        for texts, cells in cells_with.items():
            budget.spend(len(texts) * (STEPS_PER_MICROSECOND + len(lengths) // 20))
            as_set = set_of(cells)
            found |= {text: found.get(text, 0) | as_set for text in texts}
        yield _footprint(word, found, lengths.copy())


def _by_length(texts: Iterable[str], word: str) -> list[tuple[str, ...]]:
    usable = sorted((text for text in texts if text in word), key=len)
    return [tuple(group) for _, group in groupby(usable, len)]


def _footprint(word: str, cells_of: dict[str, int], lengths: bytearray) -> Footprint:
    starting_at: list[list[tuple[int, int]]] = [[] for _ in word]
    for tile, cells in cells_of.items():
        position = word.find(tile)
        while position >= 0:
            starting_at[position].append((len(tile), cells))
            position = word.find(tile, position + 1)
    return Footprint(cells_of, lengths, starting_at)
