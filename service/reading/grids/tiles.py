"""Makes a grid of the rows that were found in a file."""

from collections.abc import Sequence
from typing import NamedTuple

from service.errors import InvalidFile, InvalidRequest, with_values
from service.limits import Limits
from service.reading.rows import Skipped
from service.reading.words.parts import Entry
from service.solver.boards.board import Board
from service.solver.boards.grid import Grid, Row, grid_from_rows
from service.solver.budget import Budget

_SHORTEST_ROLL = 9
_MOST_OBLONG = 4  # A grid is seldom this many times as long as it is wide.


class GridFile(NamedTuple):
    grid: Grid
    title: str | None
    words: Sequence[Entry]
    skipped: Sequence[Skipped]
    encoding: str | None = None
    fields: dict[str, object] | None = None  # JSON may give the board's language and rules too.


def grid_of(
    rows: Sequence[Row], places: Sequence[dict[str, int]], blank: Board, limits: Limits
) -> Grid:
    """A refusal has the place of the row at fault. A roll on one line is folded into a square."""
    try:
        grid = grid_from_rows(rows, limits.max_grid_side, blank.alphabet, Budget())
    except InvalidRequest as error:
        field = error.faults[0].field
        place = places[int(field[0])] if field else {}
        raise InvalidFile.of(cause=with_values(error.cause, **place)) from None
    if not blank.dice:
        return grid
    side = blank.dice.size
    if 1 in (grid.height, grid.width):
        # On one line, `qu` may be one die.
        for tiles in (grid.tiles, tuple(" ".join(grid.tiles).replace("Q U", "QU").split())):
            if len(tiles) == side**2:
                return Grid(side, side, tiles)
    elif grid.width == side**2 != grid.height:
        raise InvalidFile("second_grid", **places[1])
    return grid


def check_shape(grid: Grid, place: dict[str, int]) -> None:
    """A long, thin grid may well be a roll on each line, or a list of words."""
    short, long = sorted((grid.height, grid.width))
    if long >= max(_SHORTEST_ROLL, _MOST_OBLONG * short):
        raise InvalidFile("grid_or_rolls", height=grid.height, width=grid.width, **place)
