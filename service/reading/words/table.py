"""Reads rows of cells as words, with their clues and titles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise, zip_longest

from service.errors import excerpt
from service.reading.rows import LINE_BREAK, Row
from service.reading.words.columns import Roles, heading_in, roles_in
from service.reading.words.entries import CLUE_MARK, read_entries, words_in
from service.reading.words.headings import is_a_label, name_of
from service.reading.words.markers import unmarker
from service.reading.words.parts import (
    Column,
    Entry,
    Item,
    Layout,
    Options,
    Part,
    Setting,
    Title,
    sampled,
    share,
    skipped,
)
from service.reading.words.settings import value_of

_UNUSABLE = {"level": "skipped_level", "size": "skipped_size", "message": "skipped_message"}
_TOTAL = re.compile(r"(?i)\W*(?:grand )?(?:total|totals|totales|sum|suma)\W+\d")


def read_table(rows: Iterable[Row], options: Options, numbers: Sequence[int] = ()) -> Part:
    """`numbers` has the number of each column, if they are not simply counted from 1."""
    top, rows = sampled(row for row in rows if any(row.cells))
    filled = {at for row in top for at, cell in enumerate(row.cells) if cell}
    if not top:
        return Part(options.layout or "words", [])
    if options.layout == "rows":
        return Part("rows", chain.from_iterable(map(_list_in_row, rows)))
    if options.layout == "columns":
        return Part("columns", _lists_in_columns(rows))
    if len(filled) == 1 and options.layout != "table" and not options.named_columns:
        if not (heading_in(top, options) and len(top) > 1):
            lines = (row._replace(text=LINE_BREAK.join(filter(None, row.cells))) for row in rows)
            return read_entries(lines, options._replace(separator=None), are_cells=True)
    elif options.layout == "words":
        return Part("words", _every_cell(rows, top, options))
    numbers = numbers or range(1, max(filled) + 2)
    roles = roles_in(top, numbers, options)
    columns = [
        Column(number, excerpt(roles.heading.cell(at)) or None, roles.of(at))
        for at, number in enumerate(numbers)
    ]
    is_a_table = options.named_columns or (roles.heading.cells and options.layout != "clues")
    layout: Layout = "table" if is_a_table else "clues" if roles.clues else "words"
    return Part(layout, _items(rows, top, roles, len(numbers), options.separator), columns)


def _items(
    rows: Iterable[Row], top: Sequence[Row], roles: Roles, width: int, separator: str | None
) -> Iterator[Item]:
    heading = roles.heading
    cells = [row.cell(at) for at in roles.words for row in top if row.number > heading.number]
    unmarked = unmarker(list(filter(None, cells)))
    has_lists = roles.title is not None and not roles.clues and share("," in c for c in cells) > 0.5
    # A clue that comes last may have commas in it and no quotes, so that it makes more cells.
    last = len(heading.cells) - 1 if heading.cells else max(roles.clues, default=0)
    runs_on = separator in (",", ";") and last in roles.clues
    for row, after in pairwise(chain(rows, [None])):
        assert row
        texts = list(filter(None, row.cells))
        is_alone = len(texts) == 1
        is_one_text = is_alone or (separator == "," and ", " in row.text)
        if row.number < heading.number and is_one_text and row is top[0] and roles.title is None:
            yield Title(row.number, ", ".join(texts))
        elif row.number <= heading.number or row.cells == heading.cells:
            yield skipped(row, "skipped_heading")
        elif is_alone and roles.clues and roles.title is None and is_a_label(texts[0]):
            yield Title(row.number, texts[0])
        elif not after and _TOTAL.match(row.text) and not any(map(row.cell, roles.clues)):
            yield skipped(row, "skipped_total")
        else:
            if runs_on and separator and any(row.cells[last + 1 :]):
                row = _joined_from(row, last, separator)
            if title := row.cell(roles.title):
                yield Title(row.number, title)
            yield from _settings_on(row, roles)
            if any(row.cells[width:]):
                yield skipped(row._replace(text=" ".join(row.cells[width:])), "skipped_extra_cells")
            for word_column, clue_column in zip_longest(roles.words, roles.clues):
                cell, clue = row.cell(word_column), row.cell(clue_column)
                words = words_in(cell) if has_lists else [cell] if clue else cell.split(LINE_BREAK)
                yield from (Entry(row.number, unmarked(word), clue) for word in words if word)
                if clue and not cell:
                    yield skipped(row, "skipped_empty_cell")
            is_about_the_list = set(texts) <= {title, *map(row.cell, roles.settings.values())}
            if not any(map(row.cell, (*roles.words, *roles.clues))) and not is_about_the_list:
                yield skipped(row, "skipped_empty_cell")


def _settings_on(row: Row, roles: Roles) -> Iterator[Item]:
    for name, at in roles.settings.items():
        if (cell := row.cell(at)) and (value := value_of(name, cell)):
            yield Setting(row.number, name, value)
        elif cell:
            yield skipped(row._replace(text=cell), _UNUSABLE[name])


def _joined_from(row: Row, column: int, separator: str) -> Row:
    rest = f"{separator} ".join(filter(None, row.cells[column:]))
    if '"' not in row.text:
        rest = row.text.split(separator, column)[column].strip(f" {separator}")
    return row._replace(cells=[*row.cells[:column], rest])


def _every_cell(rows: Iterable[Row], top: Sequence[Row], options: Options) -> Iterator[Item]:
    heading = heading_in(top, options)
    unmarked = unmarker([cell for row in top for cell in row.cells if cell])
    for row in rows:
        if row is heading or (heading and [name_of(c) for c in row.cells if c] == ["word"]):
            yield skipped(row, "skipped_heading")
        else:
            words = (word for cell in row.cells for word in cell.split(LINE_BREAK) if word)
            yield from (Entry(row.number, unmarked(word)) for word in words)


def _list_in_row(row: Row) -> Iterator[Item]:
    first, *others = filter(None, row.cells)
    title, *rest = map(str.strip, CLUE_MARK.split(first, maxsplit=1))
    words = [word for cell in (*rest, *others) for word in words_in(cell)]
    if name_of(title) == "title" and words and name_of(words[0]) == "word":
        yield skipped(row, "skipped_heading")
    else:
        yield Title(row.number, title)
        yield from (Entry(row.number, word) for word in words)


def _lists_in_columns(rows: Iterable[Row]) -> Iterator[Item]:
    """In a file of one column, each blank line starts another list."""
    cells = sorted((at, row.number, c) for row in rows for at, c in enumerate(row.cells) if c)
    is_one_column = cells[0][0] == cells[-1][0]
    for _, group in groupby(
        enumerate(cells), lambda n: n[1][1] - n[0] if is_one_column else n[1][0]
    ):
        (_, (_, line, title)), *below = group
        unmarked = unmarker([cell for _, (_, _, cell) in below])
        yield Title(line, title)
        yield from (Entry(line, unmarked(cell)) for _, (_, line, cell) in below)
