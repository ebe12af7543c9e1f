"""Accounts for every line around a grid's rows, and asks about any that could be a row itself."""

from collections.abc import Sequence

from service.errors import InvalidFile, excerpt
from service.reading.grids.blocks import Block, runs_in
from service.reading.grids.lines import Line, first_part, last_part, spaced_part
from service.reading.grids.listed_words import ListedWords, passed_over
from service.reading.grids.tiles import GridFile
from service.reading.rows import DELIMITERS, Row
from service.reading.words.headings import name_of
from service.solver.boards.board import MAX_TITLE_LENGTH
from service.solver.boards.grid import Grid

_LEAST_FOUND = 1 / 3  # With no heading, this share of a list's words must be on the grid.


def read_margins(block: Block, grid: Grid, words: ListedWords) -> GridFile:
    _check_has_every_row(block, grid, words)
    beside = [row.row._replace(text=row.beside) for row in block.rows if row.beside]
    below = list(words.without_notes(block.below))
    start = _start_of_list(block.above, words, has_other_words=bool(beside or below))
    above = list(words.without_notes(block.above[start:]))
    for place in (above, beside, below):
        _check_is_a_list(place, words)
    entries, skipped = words.read([*above, *beside, *below])

    notes = [line.row for line in block.above[:start] if not line.is_numbers]
    title_row = next(filter(_as_title, notes), None)
    used = {entry.line for entry in entries} | {each.line for each in skipped}
    used |= {title_row.number} if title_row else set()
    labels = {line.row.number for line in (*block.above, *block.below) if line.is_numbers}
    skipped += [
        passed_over(row, "skipped_grid_numbers" if row.number in labels else "skipped_grid_note")
        for row in (*(line.row for line in (*block.above, *block.below)), *beside)
        if row.number not in used
    ]
    return GridFile(grid, title_row and _as_title(title_row), entries, skipped)


def _check_has_every_row(block: Block, grid: Grid, words: ListedWords) -> None:
    model = block.rows[len(block.rows) // 2]
    for lines, edge in ((block.above[::-1], block.rows[0]), (block.below, block.rows[-1])):
        is_headed = any(words.names_words(line.row.text) for line in lines)
        for start, end in runs_in(lines):
            run = lines[start:end]
            is_a_twin = grid.height > 1 and _look(run) == _look(block.rows) and not is_headed
            if is_a_twin or _is_a_grid(run, words, is_headed=is_headed):
                raise InvalidFile("second_grid", line=min(line.row.number for line in run))
        # A size or the columns' labels show where the grid starts, and a square lacks no row.
        if not lines or lines[0].is_numbers or grid.height in block.stated_numbers:
            continue
        line = lines[0]
        if line.paragraph == edge.paragraph:
            may_be_a_row = _may_hold_a_row(line, model, words)
        else:
            is_like = line.is_written_like(model) and line.width == grid.width
            may_be_a_row = (
                is_like
                and grid.height != grid.width
                and not (is_headed or _is_a_list(lines, words))
            )
        if may_be_a_row:
            raise InvalidFile("title_or_row", text=excerpt(line.row.text), line=line.row.number)


def _look(lines: Sequence[Line]) -> list[tuple[str | None, int]]:
    return [(line.style, line.width) for line in lines]


def _is_a_grid(run: Sequence[Line], words: ListedWords, *, is_headed: bool) -> bool:
    is_even = len(run) > 1 and len({line.width for line in run}) == 1
    if run[0].style == "spaced":
        return is_even and run[0].width > 1 and not any(line.label for line in run)
    # Under a heading, a few words may be equally long by chance.
    may_be_words = run[0].style == "capitalised" or run[0].label or (is_headed and len(run) < 4)
    return is_even and not may_be_words and not _is_a_list(run, words)


def _is_a_list(lines: Sequence[Line], words: ListedWords) -> bool:
    return any(words.has_word(line.row.text) for line in lines)


def _may_hold_a_row(line: Line, model: Line, words: ListedWords) -> bool:
    """It may be a row that is written differently, has a stray space, or has words beside it."""
    text = " ".join(line.cells)
    if line.style != "spaced" and words.is_on_grid(text):
        return False
    letters = "".join(line.cells)
    has_case_of_rows = letters.isupper() == "".join(model.cells).isupper() and not text.istitle()
    is_as_wide = letters.isalpha() and model.width in (len(letters), len(text))
    if is_as_wide and (line.style or has_case_of_rows):
        return not (words.has_word(line.row.text) or words.names_words(line.row.text))
    has_columns = any(gap not in (" ", ", ") for gap in line.gaps[:-1])
    return any(
        part.beside
        and part.is_written_like(model)
        and (part.width == model.width or has_columns)
        and not words.is_on_grid("".join(part.cells))
        for part in (spaced_part(line), first_part(line), last_part(line))
    )


def _start_of_list(lines: Sequence[Line], words: ListedWords, *, has_other_words: bool) -> int:
    """A list starts at its heading or its first word, unless that is in the title."""
    for at, line in enumerate(lines):
        text = line.row.text
        is_last = all(each.is_numbers for each in lines[at + 1 :])
        if words.names_words(text) and (":" in text or not has_other_words):
            if words.share_found(words.read([each.row for each in lines[at:]])[0]) > 0:
                return at
        elif words.has_word(text):
            entries, _ = words.read([line.row])
            is_all_words = len(entries) > 1 and words.share_found(entries) > 2 / 3
            stands_alone = is_last or line.paragraph != lines[at + 1].paragraph
            has_cells = len(entries) > 1 and set(text.strip(DELIMITERS)) & set(DELIMITERS)
            may_be_a_title = at == 0 and stands_alone and not has_cells
            if not may_be_a_title or (is_all_words and not has_other_words):
                return next((start for start, end in runs_in(lines) if start <= at < end), at)
    return len(lines)


def _check_is_a_list(rows: Sequence[Row], words: ListedWords) -> None:
    if not rows or any(words.names_words(row.text) for row in rows):
        return
    if words.share_found(words.read(rows)[0]) < _LEAST_FOUND:
        raise InvalidFile("words_or_notes", text=excerpt(rows[0].text), line=rows[0].number)


def _as_title(row: Row) -> str | None:
    """A heading such as `Words:`, a line for a pupil's name, or a long note is no title."""
    text = " ".join(row.text.strip(f' "#*={DELIMITERS}').split())
    is_other = text.endswith(":") or "__" in text or name_of(text) or len(text) > MAX_TITLE_LENGTH
    return None if is_other else text
