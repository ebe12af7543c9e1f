"""Reads a grid file. Where its lines can be read in several ways, the listed words decide."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from statistics import mode
from typing import NamedTuple

from service.errors import (
    InvalidFile,
    InvalidRequest,
    because,
    with_values,
)
from service.limits import Limits
from service.reading.grids import labels
from service.reading.grids.lines import CUTS, Line, lines_of
from service.reading.grids.listed_words import ListedWords
from service.reading.grids.margins import Margins, second_grid
from service.reading.grids.rows import RowFinder, rectangles
from service.reading.lists.reader import Entry
from service.reading.tables import Table, read_table
from service.reading.text import UploadedFile
from service.solver.boards.board import MAX_LISTED_WORDS, Board
from service.solver.boards.dice import DiceSet
from service.solver.boards.grid import Grid, Row, grid_from_rows
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.budget import Budget
from service.solver.words.alphabet import Alphabet
from service.solver.words.letters import split_parts
from service.solver.words.speller import Speller

_RECTANGLES_TO_TRY = 3
_TILE = re.compile(r"[^\d:-]{1,3}")


class GridFile(NamedTuple):
    grid: Grid
    title: str | None = None
    words: Sequence[Entry] = ()
    found_count: int = 0  # This many of the words are on the grid.


def read_grid(
    file: UploadedFile, dice: DiceSet | None, alphabet: Alphabet, limits: Limits
) -> GridFile:
    table = read_table(file, limits.max_body_bytes)
    reader = _Reader(dice, alphabet, limits)
    if table.is_json:
        return GridFile(reader.json_grid(table))
    lines = list(labels.with_labels(lines_of(table.rows(), limits.max_grid_side)))
    if all(
        line.text.isascii() or line.split(line.text) == split_parts(line.text) for line in lines
    ):
        return _best_reading(lines, reader)
    # In Indic scripts, rows may be equally wide only when conjuncts are split, so both are tried.
    readings, refusals = [], []
    for each in (lines, [replace(line, split=split_parts) for line in lines]):
        try:
            readings.append(_best_reading(each, reader))
        except InvalidFile as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    return max(readings, key=lambda reading: (reading.found_count, reading.grid.height))


def _best_reading(lines: Sequence[Line], reader: "_Reader") -> GridFile:
    ways = sorted(_ways_to_read(lines), key=_Way.likelihood, reverse=True)
    if not ways:
        raise InvalidFile("no_grid")
    plain = next((way for way in ways if way.lines is lines and len(way.rectangle) > 1), None)
    readings, refusals = [], []
    for way in ways:
        try:
            reading = reader.read(*way)
        except InvalidFile as refusal:
            refusals.append(refusal)
            continue
        # A less likely way must be borne out by words that are on its grid.
        if way is ways[0] or way is plain or 2 * reading.found_count > len(reading.words):
            readings.append(reading)
    if not readings:
        raise refusals[0]
    return max(readings, key=attrgetter("found_count"))


class _Way(NamedTuple):
    lines: Sequence[Line]
    rectangle: range  # These lines are taken to be rows, and there may be more.

    def likelihood(self) -> tuple[bool, bool, int]:
        """Several rows count most, then spaced tiles, and then how many of the tiles are sound."""
        model = self.lines[self.rectangle.start]
        rows = (line for line in self.lines if line.makes_a_rectangle_with(model))
        sound = sum(1 if _TILE.fullmatch(tile) else -1 for row in rows for tile in row.tiles)
        return len(self.rectangle) > 1, model.style == "spaced", sound


def _ways_to_read(lines: Sequence[Line]) -> Iterator[_Way]:
    """The largest rectangle may not be the grid: a list may be larger, or stand beside it."""
    largest = rectangles(lines)[:_RECTANGLES_TO_TRY]
    for at, rectangle in enumerate(largest):
        is_a_lone_top_row = rectangle.start == 0 and len(largest[0]) == 1
        if at == 0 or len(rectangle) > 1 or is_a_lone_top_row:
            yield _Way(lines, rectangle)
    for cut in CUTS:
        parts = [line if line.is_numbering else cut(line) for line in lines]
        for rectangle in rectangles(parts)[:_RECTANGLES_TO_TRY]:
            model = parts[rectangle.start]
            if any(part.beside and part.makes_a_rectangle_with(model) for part in parts):
                yield _Way(parts, rectangle)


class _Reader:
    def __init__(self, dice: DiceSet | None, alphabet: Alphabet, limits: Limits) -> None:
        self._dice = dice
        self._max_side = limits.max_grid_side
        speller = Speller(limits.max_word_letters, alphabet, allows_punctuation=True)
        self._speller = speller.paid_by(Budget())

    def read(self, lines: Sequence[Line], rectangle: range) -> GridFile:
        """Reads the file as if the rectangle were in its grid."""
        heights = labels.stated_heights(lines[: rectangle.start])
        start, end = self._without_words(lines, rectangle, heights)
        grid = self._grid(lines[start:end])
        words = self._words_on(grid)
        finder = RowFinder(lines[start:end], words)
        if end - start not in heights:
            start -= len(finder.rows_among(lines[:start][::-1]))
            end += len(finder.rows_among(lines[end:]))
        rows = lines[start:end]
        if len(rows) != grid.height:
            grid = self._grid(rows)
            words = self._words_on(grid)
        if grid.height not in heights and not rows[0].label:
            _check_is_one_grid(list(finder.paragraphs(rows)), grid)
        labels.check_stated_sizes(lines[:start], rows[0], grid)

        margins = Margins(rows, words)
        beside = margins.beside()
        below = margins.below(lines[end:], is_sized=grid.height in heights)
        title, above = margins.above(lines[:start], has_other_words=bool(beside or below))
        entries = words.read([*above, *beside, *below])
        if below and not entries:
            raise InvalidFile("heading_without_words")
        if len(entries) > MAX_LISTED_WORDS:
            raise InvalidFile("too_many_listed_words", most=MAX_LISTED_WORDS, line=entries[-1].line)
        return GridFile(grid, title, entries, sum(words.is_on_grid(each.word) for each in entries))

    def json_grid(self, table: Table) -> Grid:
        """JSON has no titles or labels, so each item is a row."""
        if table.has_keys:
            raise InvalidFile("json_not_a_grid")
        rows = list(table.rows())
        try:
            return self._built([row.cells if "\t" in row.text else row.text for row in rows])
        except InvalidRequest as error:
            at = _row_at_fault(error)
            cause = error.cause if at is None else with_values(error.cause, row=rows[at].number)
            raise InvalidFile.of(cause=cause) from None

    def _without_words(
        self, lines: Sequence[Line], rectangle: range, heights: set[int]
    ) -> tuple[int, int]:
        """Where a list touches the grid, its nearest words may be just as long as the rows."""
        start, end = rectangle.start, rectangle.stop

        def touches_a_list(edge: int, beyond: int) -> bool:
            return (
                0 <= beyond < len(lines)
                and abs(lines[edge].number - lines[beyond].number) == 1
                and lines[edge].is_written_like(lines[beyond])
            )

        def is_listed(line: Line, rows: Sequence[Line]) -> bool:
            finder = RowFinder(rows, self._words_on(self._grid(rows)))
            return finder.is_word(line) or finder.is_heading(line)

        if touches_a_list(end - 1, end) or heights:
            while (
                end - start > 2
                and end - start not in heights
                and is_listed(lines[end - 1], lines[start : end - 1])
            ):
                end -= 1
        if touches_a_list(start, start - 1):
            while end - start > 2 and is_listed(lines[start], lines[start + 1 : end]):
                start += 1
        return start, end

    def _grid(self, rows: Sequence[Line]) -> Grid:
        tiles = labels.tiles_of(rows)
        width, margin = mode(row.width for row in rows), min(row.margin for row in rows)
        for row, cells in zip(rows, tiles, strict=True):
            is_indented = row.margin > margin and row.width < width
            if is_indented or "" in cells:
                cell = 1 if is_indented else cells.index("") + 1
                raise InvalidFile("empty_cell", cell=cell, line=row.number)
        try:
            return self._built(tiles)
        except InvalidRequest as error:
            at, cause = _row_at_fault(error), error.cause
            if at == 0 and cause["reason"] != "ragged_row":
                cause = because("bad_row_or_title", cause=cause)
            line = rows[-1 if at is None else at].number
            raise InvalidFile.of(cause=with_values(cause, line=line)) from None

    def _built(self, rows: Sequence[Row]) -> Grid:
        grid = grid_from_rows(rows, self._max_side, self._speller.alphabet, Budget())
        return _squared(grid, self._dice)

    def _words_on(self, grid: Grid) -> ListedWords:
        board = Board("puzzle", grid, DEFAULT_RULES["dice" if self._dice else "puzzle"], "en")
        return ListedWords(board, self._speller)


def _check_is_one_grid(parts: Sequence[Sequence[Line]], grid: Grid) -> None:
    if len(parts) > 1 and len(set(map(len, parts))) == 1 and len(parts[0]) >= max(grid.width, 2):
        raise second_grid(parts[1][0])


def _row_at_fault(error: InvalidRequest) -> int | None:
    field = error.faults[0].field
    return int(field[0]) if field else None


def _squared(grid: Grid, dice: DiceSet | None) -> Grid:
    """Folds a roll that is written on one line into a square. There, `qu` may be one die."""
    if dice and grid.height == 1:
        joined = " ".join(grid.tiles).replace("Q U", "QU").split()
        for tiles in (grid.tiles, tuple(joined)):
            if len(tiles) == dice.size**2:
                return Grid(dice.size, dice.size, tiles)
    return grid
