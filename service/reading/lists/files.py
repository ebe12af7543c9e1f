"""Reads a whole file of lists: it settles each sheet's layout, and joins what the sheets give."""

import re
from collections.abc import Sequence

from service.errors import InvalidFile, InvalidRequest, quoted
from service.reading.lists import lines
from service.reading.lists.columns import ColumnNames
from service.reading.lists.headings import are_headings
from service.reading.lists.layouts import Layout, heading_at, likely_layouts, title_lines
from service.reading.lists.reader import Reading, content_rows, read_numbers, read_rows
from service.reading.tables import Row, Table
from service.reasons import in_words
from service.solver.boards.board import MAX_TITLE_LENGTH
from service.solver.words.speller import Speller

MAX_ROWS = 100_000
MAX_LISTS = 2000

_UNNAMED_SHEET = re.compile(r"(?i)(sheet|hoja|feuil|tabelle|planilha|foglio|blad|лист)\D{0,3}\d*")
_MEANINGS: dict[Layout, str] = {
    "words": "only words or phrases, parted by commas or lines and never by a space",
    "clues": "a word and its clue on each line",
    "table": "columns that you name with `word_column` and `title_column`",
    "rows": "a list on each row, its title first",
    "columns": "a list in each column, its title on top",
}


def read_lists(
    tables: Sequence[Table], layout: Layout | None, columns: ColumnNames, speller: Speller
) -> Reading:
    """Reads a file's lists. The layout that is reported is that of its first sheet."""
    if any(columns) and layout not in (None, "table"):
        raise InvalidRequest("Columns can be named only in the layout `table`.", "layout")
    readings = []
    for table in tables:
        try:
            rows = _all_rows(table)
            if not (reading := read_numbers(rows, layout, columns, speller)):
                chosen = layout or ("table" if any(columns) else _only_layout(rows, table.is_typed))
                reading = read_rows(rows, chosen, speller, columns)
        except InvalidFile as refusal:
            where = f"Sheet {quoted(table.sheet or '')}: " if len(tables) > 1 else ""
            raise InvalidFile(where + in_words(refusal.cause)) from None
        if table.has_keys:
            reading.skipped[:] = [s for s in reading.skipped if s.line > 1 or s.is_refused]
        if len(tables) > 1 and table.sheet and not _UNNAMED_SHEET.fullmatch(table.sheet):
            for each in reading.lists:
                each.title = each.title or table.sheet[:MAX_TITLE_LENGTH]
        readings.append(reading)
    lists = [each for reading in readings for each in reading.lists]
    skipped = [each for reading in readings for each in reading.skipped]
    if not lists:
        example = (
            f" Line {skipped[-1].line} was passed over: {skipped[-1].reason}" if skipped else ""
        )
        raise InvalidFile(f"The file holds no words. Put one on each line.{example}")
    if len(lists) > MAX_LISTS:
        raise InvalidFile(f"A file has at most {MAX_LISTS:,} lists. Split it.")
    return Reading(readings[0].layout, lists, skipped)


def _all_rows(table: Table) -> list[Row]:
    rows: list[Row] = []
    for row in table.rows():
        if len(rows) == MAX_ROWS:
            raise InvalidFile(f"A file has at most {MAX_ROWS:,} rows. Split it.", line=row.number)
        rows.append(row)
    return rows if lines.has_columns_of_spaces(rows) else list(map(lines.single_spaced, rows))


def _only_layout(rows: Sequence[Row], is_typed: bool) -> Layout:
    rows = content_rows(rows)
    is_only_a_heading = len(rows) == 1 and are_headings(rows[0].cells) and ", " not in rows[0].text
    if is_only_a_heading or heading_at(rows) is not None:
        return "table"
    titles = title_lines(rows)
    body = [row for row in rows if row.number not in titles]
    likely = likely_layouts(body, is_typed)
    if len(likely) > 1:
        named = " or ".join(f"`{layout}` ({_MEANINGS[layout]})" for layout in likely)
        raise InvalidFile(
            f"{quoted(body[0].text.strip())} and the lines like it could be read as {named}. "
            "Say which with `layout`, or put each word on a line of its own.",
            line=body[0].number,
        )
    return likely[0]
