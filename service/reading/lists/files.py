"""Reads a whole file of lists: it settles each sheet's layout, and joins what the sheets give."""

import re
from collections.abc import Sequence

from service.errors import (
    Cause,
    InvalidFile,
    InvalidRequest,
    because,
    excerpt,
    with_values,
)
from service.reading.lists import lines
from service.reading.lists.columns import ColumnNames
from service.reading.lists.headings import are_headings
from service.reading.lists.layouts import Layout, heading_at, likely_layouts, title_lines
from service.reading.lists.reader import Reading, content_rows, read_numbers, read_rows
from service.reading.tables import Row, Table
from service.solver.boards.board import MAX_TITLE_LENGTH
from service.solver.words.speller import Speller

MAX_ROWS = 100_000
MAX_LISTS = 2000

_UNNAMED_SHEET = re.compile(r"(?i)(sheet|hoja|feuil|tabelle|planilha|foglio|blad|лист)\D{0,3}\d*")
_MEANINGS: dict[Layout, Cause] = {
    "words": because("layout_words"),
    "clues": because("layout_clues"),
    "table": because("layout_table"),
    "rows": because("layout_rows"),
    "columns": because("layout_columns"),
}


def read_lists(
    tables: Sequence[Table], layout: Layout | None, columns: ColumnNames, speller: Speller
) -> Reading:
    """Reads a file's lists. The layout that is reported is that of its first sheet."""
    if any(columns) and layout not in (None, "table"):
        raise InvalidRequest("columns_without_table", "layout")
    readings = []
    for table in tables:
        try:
            rows = _all_rows(table.with_margin() if any(columns) else table)
            if not (reading := read_numbers(rows, layout, columns, speller)):
                chosen = layout or (
                    "table" if any(columns) else _only_layout(rows, table.is_handwritten)
                )
                reading = read_rows(rows, chosen, speller, columns)
        except InvalidFile as refusal:
            if len(tables) == 1:
                raise
            cause = with_values(refusal.cause, sheet=excerpt(table.sheet or ""))
            raise InvalidFile.of(cause=cause) from None
        if table.has_keys:
            reading.skipped[:] = [s for s in reading.skipped if s.line > 1 or s.is_refused]
        if len(tables) > 1 and table.sheet and not _UNNAMED_SHEET.fullmatch(table.sheet):
            for each in reading.lists:
                each.title = each.title or table.sheet[:MAX_TITLE_LENGTH]
        readings.append(reading)
    lists = [each for reading in readings for each in reading.lists]
    skipped = [each for reading in readings for each in reading.skipped]
    if not lists:
        last = skipped[-1] if skipped else None
        raise InvalidFile("no_words", skipped_line=last and last.line, cause=last and last.cause)
    if len(lists) > MAX_LISTS:
        raise InvalidFile("too_many_lists", most=MAX_LISTS)
    return Reading(readings[0].layout, lists, skipped)


def _all_rows(table: Table) -> list[Row]:
    rows: list[Row] = []
    for row in table.rows():
        if len(rows) == MAX_ROWS:
            raise InvalidFile("too_many_rows", most=MAX_ROWS, line=row.number)
        rows.append(row)
    return rows if lines.has_columns_of_spaces(rows) else list(map(lines.single_spaced, rows))


def _only_layout(rows: Sequence[Row], is_handwritten: bool) -> Layout:
    rows = content_rows(rows)
    is_only_a_heading = len(rows) == 1 and are_headings(rows[0].cells) and ", " not in rows[0].text
    if is_only_a_heading or heading_at(rows) is not None:
        return "table"
    titles = title_lines(rows)
    body = [row for row in rows if row.number not in titles]
    likely = likely_layouts(body, is_handwritten)
    if len(likely) > 1:
        raise InvalidFile(
            "which_layout",
            text=excerpt(body[0].text.strip()),
            layouts=likely,
            meanings=[_MEANINGS[layout] for layout in likely],
            line=body[0].number,
        )
    return likely[0]
