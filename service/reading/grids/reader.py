"""Reads a grid file, with its title and words. Where its structure doesn't decide, it asks."""

import re
from collections.abc import Collection, Sequence
from itertools import islice
from operator import attrgetter

from service.errors import InvalidFile, InvalidRequest, because, excerpt, with_values
from service.limits import Limits
from service.reading.grids.blocks import Block, blocks_in
from service.reading.grids.json_board import read_json_board
from service.reading.grids.labels import check_stated_size, without_labels
from service.reading.grids.lines import Line, lines_of
from service.reading.grids.listed_words import ListedWords
from service.reading.grids.margins import read_margins
from service.reading.grids.tiles import GridFile, check_shape, grid_of
from service.reading.json_file import JSON_START, load_json
from service.reading.rows import Row, Skipped, TextLines
from service.reading.text import UploadedFile, decode
from service.reading.workbook import is_workbook, read_sheet
from service.solver.boards import grid as grids
from service.solver.boards.board import MAX_LISTED_WORDS, Board
from service.solver.budget import Budget
from service.solver.words.speller import Speller

_MAX_LINES = 2000
_MAX_LINE_LENGTH = 20_000
_BLOCKS_TO_TRY = 6
_PREVIEW_ROWS, _PREVIEW_CELLS = 10, 40
_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")


def read_grid(
    file: UploadedFile, blank: Board, limits: Limits, field_names: Collection[str] = ()
) -> GridFile:
    """`blank` has the alphabet, dice and rules. JSON may give the named fields beside its rows."""
    if is_workbook(file.data):
        found = _read_rows(_sheet_rows(file, blank, limits), blank, limits)
    else:
        text, encoding = decode(file)
        if file.sheet is not None:
            raise InvalidRequest("sheet_without_workbook", "sheet")
        if JSON_START.match(text := _FENCE.sub("", text)):
            found = read_json_board(load_json(text), blank, limits, field_names)
        else:
            found = _read_rows(list(islice(TextLines(text), _MAX_LINES + 1)), blank, limits)
        found = found._replace(encoding=encoding)
    too_many = because("too_many_listed_words", most=MAX_LISTED_WORDS)
    spare = [Skipped(e.line, excerpt(e.word), too_many) for e in found.words[MAX_LISTED_WORDS:]]
    skipped = sorted([*found.skipped, *spare], key=attrgetter("line"))
    return found._replace(words=found.words[:MAX_LISTED_WORDS], skipped=skipped)


def _sheet_rows(file: UploadedFile, blank: Board, limits: Limits) -> list[Row]:
    sheet = read_sheet(file.data, file.sheet, limits.max_body_bytes, blank.language)
    for unread in sheet.skipped:
        raise InvalidFile("unread_grid_cell", cause=unread.cause, line=unread.line)
    # An empty column is put back, as it may part two grids, or be a hole in one.
    after_gap = {b for a, b in zip(sheet.columns, sheet.columns[1:], strict=False) if b > a + 1}
    return [
        row._replace(
            cells=[
                each
                for column, cell in zip(sheet.columns, row.cells, strict=False)
                for each in (("", cell) if column in after_gap else (cell,))
            ]
        )
        for row in sheet.rows[: _MAX_LINES + 1]
    ]


def _read_rows(rows: Sequence[Row], blank: Board, limits: Limits) -> GridFile:
    """Takes a block that accounts for the whole file, or else gives the likeliest one's refusal."""
    most = limits.max_grid_side
    if len(rows) > _MAX_LINES:
        raise InvalidFile("too_many_grid_lines", most=most, most_words=MAX_LISTED_WORDS)
    for row in rows:
        if len(row.text) > _MAX_LINE_LENGTH:
            raise InvalidFile("row_far_too_long", most=most, line=row.number)
    lines = list(lines_of(rows))
    blocks = blocks_in(lines)[:_BLOCKS_TO_TRY]
    readings, refusals = [], []
    for block in blocks:
        # A less likely block is the grid only if the file lists words that are on it.
        try:
            readings.append(_read_block(block, blank, limits, needs_words=block is not blocks[0]))
        except InvalidFile as refusal:
            refusals.append(refusal.cause)
    if readings:
        return max(readings, key=lambda reading: len(reading.words))
    is_one_line = len(lines) == 1 and len(lines[0].cells) > 1
    cause = refusals[0] if refusals else because("rows_or_tiles" if is_one_line else "no_grid")
    preview = [list(map(excerpt, line.cells[:_PREVIEW_CELLS])) for line in lines[:_PREVIEW_ROWS]]
    raise InvalidFile.of(cause=with_values(cause, preview=preview))


def _read_block(block: Block, blank: Board, limits: Limits, *, needs_words: bool) -> GridFile:
    block, labels = without_labels(block)
    places = [{"line": row.row.number} for row in block.rows]
    grid = grid_of(_tiles(block.rows), places, blank, limits)
    speller = Speller(limits.max_word_letters, blank.alphabet, allows_punctuation=True)
    words = ListedWords(blank._replace(grid=grid), speller.paid_by(Budget()))
    found = read_margins(block, grid, words)
    if needs_words and (len(found.words) < 2 or words.share_found(found.words) <= 1 / 2):
        raise InvalidFile("no_grid")
    check_stated_size(block, grid, len(found.words))
    if grid.height not in block.stated_numbers and not words.share_found(found.words):
        check_shape(grid, places[0])
    if labels:
        report = Skipped(
            places[0]["line"], excerpt(" ".join(labels)), because("skipped_grid_numbers")
        )
        found = found._replace(skipped=[*found.skipped, report])
    return found


def _tiles(rows: Sequence[Line]) -> list[grids.Row]:
    margin = min(row.margin for row in rows)
    for row in rows:
        is_indented = row.margin > margin and not any(each.beside for each in rows)
        if is_indented or "" in row.cells:
            cell = 1 if is_indented else list(row.cells).index("") + 1
            raise InvalidFile("empty_cell", cell=cell, line=row.row.number)
    tiles = [[cell.replace("+", "#") for cell in row.cells] for row in rows]
    return [cells[0] if len(cells) == 1 else cells for cells in tiles]
