"""Defines a grid, which is a rectangle of tiles, and reads one from rows as people type them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import Literal, NamedTuple

from service.errors import Cause, Fault, FieldPath, InvalidRequest, read_each, with_values
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.alphabet import Alphabet
from service.solver.words.letters import (
    EITHER,
    MAX_TILE_CHARACTERS,
    WILDCARD,
    letter_count,
    split_letters,
    split_parts,
    visible,
)
from service.solver.words.speller import tile_speller

Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Directions = tuple[Direction, ...]
Path = Sequence[int]  # Cells, each numbered `row * width + col`.
Row = str | Sequence[str]
Split = Callable[[str], Sequence[str]]

MOVES: dict[Direction, tuple[int, int]] = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}
ALL_DIRECTIONS: Directions = tuple(MOVES)

_SEPARATOR = re.compile(r"\s*[,;|]\s*|\s+")


class Grid(NamedTuple):
    height: int
    width: int
    tiles: tuple[str, ...]

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return [self.tiles[at : at + self.width] for at in range(0, len(self.tiles), self.width)]

    @property
    def has_choices(self) -> bool:
        return is_choice("".join(self.tiles))

    def steps_along(self, path: Path) -> set[tuple[int, int]]:
        cells = [divmod(cell, self.width) for cell in path]
        return {(row - above, col - left) for (above, left), (row, col) in pairwise(cells)}


def is_choice(tile: str) -> bool:
    """Says whether it is a wildcard or an either-or tile."""
    return WILDCARD in tile or EITHER in tile


def longest_line(height: int, width: int, directions: Directions) -> int:
    """Counts the cells of the longest straight line that runs in one of the directions."""
    return max(
        min(height if down else width, width if across else height)
        for down, across in map(MOVES.__getitem__, directions)
    )


class _WrittenRow(NamedTuple):
    row: Row
    field: FieldPath
    line: int | None = None  # It is set if the field has several lines.

    def fault(self, within: FieldPath, cause: Cause) -> Fault:
        return Fault(
            self.field + within, with_values(cause, line=self.line) if self.line else cause
        )


def grid_from_rows(
    rows: str | Sequence[Row], max_side: int, alphabet: Alphabet, budget: Budget
) -> Grid:
    """A line break parts rows. A refusal names the item at fault, and its line or tile."""
    if isinstance(rows, str):
        budget.spend_on_input(len(rows) * STEPS_PER_MICROSECOND)
        found = _rows_in(rows, ())
    else:
        budget.spend_on_input((len(rows) + sum(map(len, rows))) * STEPS_PER_MICROSECOND)
        found = chain.from_iterable(_rows_in(item, (at,)) for at, item in enumerate(rows))
    written = list(islice(found, max_side))
    if not 1 <= (count := len(written) + sum(1 for _ in found)) <= max_side:
        raise InvalidRequest("row_count", most=max_side, found=count)
    try:
        grid = _best_reading([each.row for each in written], max_side, alphabet, budget)
    except InvalidRequest as invalid:
        raise InvalidRequest.of(
            [written[int(at[0])].fault(at[1:], cause) for at, cause in invalid.faults]
        ) from None
    if (
        isinstance(rows, str)
        and grid.height == 1 < grid.width
        and min(map(letter_count, grid.tiles)) > 1
    ):
        raise InvalidRequest("rows_or_tiles")
    return grid


def _rows_in(item: Row, field: FieldPath) -> Iterator[_WrittenRow]:
    """Blank lines are passed over. An item that has nothing else is a row with no tiles."""
    lines = item.splitlines() if isinstance(item, str) and item.strip() else []
    if len(lines) <= 1:
        yield _WrittenRow(item, field)
    else:
        yield from (_WrittenRow(row, field, n) for n, row in enumerate(lines, 1) if row.strip())


def _best_reading(rows: Sequence[Row], max_side: int, alphabet: Alphabet, budget: Budget) -> Grid:
    """Run-together rows that line up only with their conjuncts split are read that way."""
    try:
        return _grid(rows, split_letters, max_side, alphabet, budget)
    except InvalidRequest:
        if any(isinstance(row, str) and not row.isascii() for row in rows):
            with suppress(InvalidRequest):
                return _grid(rows, split_parts, max_side, alphabet, budget)
        raise


def _grid(
    rows: Sequence[Row], split: Split, max_side: int, alphabet: Alphabet, budget: Budget
) -> Grid:
    normalize = tile_speller(alphabet, budget)

    def read_row(row: Row) -> list[str]:
        is_text = isinstance(row, str)
        if is_text and len(row) > max_side * MAX_TILE_CHARACTERS:
            raise InvalidRequest("row_far_too_long", most=max_side)
        tiles = split_row(row, split) if isinstance(row, str) else row
        if not 1 <= len(tiles) <= max_side:
            raise InvalidRequest("row_length", most=max_side, found=len(tiles))
        return list(map(normalize, tiles)) if is_text else read_each(normalize, tiles)

    read = read_each(read_row, rows)
    width = Counter(map(len, read)).most_common(1)[0][0]
    for number, tiles in enumerate(read):
        if len(tiles) != width:
            raise InvalidRequest("ragged_row", number, found=len(tiles), usual=width)
    return Grid(len(read), width, tuple(tile for tiles in read for tile in tiles))


def split_row(text: str, split: Split = split_letters) -> Sequence[str]:
    text = visible(text).strip()
    if _SEPARATOR.search(text):
        return _SEPARATOR.split(text)
    among_capitals = "Qu" in text and not any(map(str.islower, text.replace("Qu", "")))
    if not among_capitals:
        return split(text)
    tiles: list[str] = []
    for letter in split(text):
        if letter[0] == "u":
            tiles[-1] += letter
        else:
            tiles.append(letter)
    return tiles
