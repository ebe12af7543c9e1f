"""Tells which layouts a list could well be in, from the look of its rows."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import Literal

from service.reading.lists.headings import are_headings, is_everyday_word, role_of
from service.reading.lists.lines import entries, has_clue_mark, unmarked, word_and_clue, words_in
from service.reading.tables import Row

Layout = Literal["words", "clues", "table", "rows", "columns"]

_NAMED_TITLE = re.compile(r"(?i)\s*(?:title|título|titre|titel): ")
_ROWS_ABOVE_A_HEADING = 10
_MAX_WORDS_IN_A_NAME = 3  # An entry of more words than this looks like a sentence.
_MAX_CELLS_WITH_A_CLUE = 4


def likely_layouts(rows: Sequence[Row], is_handwritten: bool) -> list[Layout]:
    """There are several if the rows could well be read in more than one way."""
    if heading_at(rows) is not None:
        return ["table"]
    rows = [row for row in rows if not _is_heading_of_a_list(row)]
    if any(map(has_clue_mark, rows)):
        if not all(has_clue_mark(row) and _has_a_list_after_its_mark(row) for row in rows):
            return ["clues"]
        return ["rows"] if len(rows) == 1 else ["clues", "rows"]
    grid = [entries(row) for row in rows]
    width = max(map(len, grid), default=0)
    if width < 2:
        words = words_in(*(cell for cells in grid for cell in cells))
        # Nothing tells "otter heron stoat" from a phrase, or from a word and its clue.
        most = _MAX_WORDS_IN_A_NAME - (len(words) == 1)
        return ["words", "clues"] if _mostly(len(w.split()) > most for w in words) else ["words"]
    if has_sentences_beside_words(rows):
        return ["clues"]
    if len(rows) == 1:
        return _layouts_of_one_row(rows[0], is_handwritten)
    if width == 2:
        return _layouts_of_two_columns(grid)
    return _by_capitals(grid) or ["words", "rows", "columns"]


def heading_at(rows: Sequence[Row]) -> int | None:
    """Finds the row that heads the columns. Only a title or notes can stand above it."""
    top = rows[: _ROWS_ABOVE_A_HEADING + 1]
    if len(top) > 1 and _heads_the_only_column(rows):
        return 0
    wide = [at for at, row in enumerate(top[:-1]) if sum(map(bool, row.cells)) > 1]
    if wide and _heads_columns(top[wide[0]], top[wide[0] + 1]):
        return wide[0]
    # A title with a comma in it, or a row that names groups of columns, is wide as well.
    return next((at for at in wide[1:2] if are_headings(top[at].cells)), None)


def _is_heading_of_a_list(row: Row) -> bool:
    """Says whether the row is like "Birds:", with nothing after the colon."""
    cells = entries(row)
    return len(cells) == 1 and cells[0].endswith((":", "：")) and not word_and_clue(row)[1]


def title_lines(rows: Sequence[Row]) -> set[int]:
    """A title ends in a colon, or stands out at the top of the file or of a paragraph."""
    titles = {row.number for row in rows[:-1] if _is_heading_of_a_list(row)}
    titles |= _paragraph_titles(rows)
    return titles | {rows[0].number} if _starts_with_a_title(rows) else titles


def has_sentences_beside_words(rows: Sequence[Row]) -> bool:
    """A row may have a few more than two cells, since a clue's own commas split it."""
    grid = [cells for cells in map(entries, rows) if len(cells) > 1]
    are_sentences = _mostly(len(cells[1].split()) > 2 for cells in grid)
    return are_sentences and max(map(len, grid)) <= _MAX_CELLS_WITH_A_CLUE


def _paragraph_titles(rows: Sequence[Row]) -> set[int]:
    """The first lines of paragraphs are titles if they alone have capitals."""
    firsts = {lower.number for upper, lower in pairwise(rows) if lower.number > upper.number + 1}
    firsts.update(row.number for row in rows[:1])
    capitalised = {row.number for row in rows if entries(row)[0][0].isupper()}
    are_alone = all(len(entries(row)) == 1 and not has_clue_mark(row) for row in rows)
    are_titles = firsts == capitalised and are_alone and 1 < len(firsts) <= len(rows) / 3
    return firsts if are_titles else set()


def _starts_with_a_title(rows: Sequence[Row]) -> bool:
    if len(rows) > 1 and _NAMED_TITLE.match(rows[0].text):
        return True
    if len(rows) < 3 or has_clue_mark(rows[0]) or len(words_in(*rows[0].cells)) > 1:
        return False
    first, *below = rows
    first_gap, *gaps = (lower.number - upper.number for upper, lower in pairwise(rows))
    is_set_apart = first_gap > max(gaps) or (first_gap > 1 and _is_heading_of_a_list(below[0]))
    alone_has_no_marker = not _has_marker(first) and all(map(_has_marker, below))
    alone_is_a_sentence = _is_a_sentence(first) and not any(map(_is_a_sentence, below))
    return is_set_apart or alone_has_no_marker or alone_is_a_sentence


def _has_marker(row: Row) -> bool:
    first = next(filter(None, row.cells))
    return unmarked(first) != first


def _is_a_sentence(row: Row) -> bool:
    return len(entries(row)[0].split()) > _MAX_WORDS_IN_A_NAME


def _heads_columns(row: Row, below: Row) -> bool:
    """A list's own words can be "answer" or "group", so a heading needs more than one such name."""
    cells = list(filter(None, row.cells))
    if are_headings(cells):
        return True
    if len(below.cells) > len(row.cells) + 2:
        return False
    names = [cell for cell in cells if role_of(cell)]
    of_words = [name for name in names if role_of(name) == "word" and not is_everyday_word(name)]
    if cells[0] in of_words:
        return True
    has_sentences = any(len(cell.split()) > _MAX_WORDS_IN_A_NAME for cell in cells)
    are_many = 2 * len(names) >= len(cells) and not has_sentences
    has_room_for_words = any(role_of(cell) in ("word", None) for cell in cells)
    return (bool(of_words) or (are_many and has_room_for_words)) and _looks_unlike(row, below)


def _heads_the_only_column(rows: Sequence[Row]) -> bool:
    name = rows[0].cells[-1]
    if role_of(name) != "word" or any(has_clue_mark(r) or len(entries(r)) > 1 for r in rows):
        return False
    return not is_everyday_word(name) or (name[0].isupper() and rows[1].cells[-1][0].islower())


def _looks_unlike(heading: Row, below: Row) -> bool:
    """Says whether the row below has what a heading lacks: small letters, numbers or a clue."""
    has_capitals = not any(cell[:1].islower() for cell in heading.cells)
    are_all_names = all(role_of(cell) for cell in heading.cells if cell)
    return any(
        (has_capitals and cell[:1].islower())
        or (cell[:1].isdigit() and not name[:1].isdigit())
        or (
            role_of(name) == "clue"
            and " " in cell
            and (are_all_names or not is_everyday_word(name))
        )
        for name, cell in zip(heading.cells, below.cells, strict=False)
    )


def _layouts_of_one_row(row: Row, is_handwritten: bool) -> list[Layout]:
    """A person who types "Cat, dog" means two words, but a spreadsheet's row may have a title."""
    first, *others = entries(row)
    if is_handwritten and ", " in row.text:
        return ["words"]
    if first[0].isupper() and all(cell[0].islower() for cell in others):
        return ["words", "rows"]
    return ["words", "clues"] if len(others) == 1 and "\t" in row.text else ["words"]


def _layouts_of_two_columns(grid: Sequence[list[str]]) -> list[Layout]:
    firsts, seconds = zip(*(cells for cells in grid if len(cells) == 2), strict=True)
    if len(set(firsts)) * 2 <= len(firsts):  # The first column looks like themes.
        return ["clues", "table"]
    # Names such as "ice cream" are phrases too, so one of these has to be longer than that.
    are_phrases = _mostly(" " in cell for cell in seconds)
    has_a_sentence = any(len(cell.split()) > 2 for cell in seconds)
    if are_phrases and has_a_sentence and not _mostly(" " in cell for cell in firsts):
        return ["clues"]
    if _by_capitals(grid) == ["columns"]:
        return ["columns"]
    may_have_titles = len(grid) > 2 and not any(cell[0].islower() for cell in grid[0])
    return ["words", "clues", "columns"] if may_have_titles else ["words", "clues"]


def _by_capitals(grid: Sequence[list[str]]) -> list[Layout]:
    """Titles show by their capitals, if the words have none."""
    has_capital = [[not cell[0].islower() for cell in cells] for cells in grid]
    if not any(map(any, has_capital)):
        return ["words"]
    top, *below = has_capital
    if all(top) and not any(cells[0] for cells in below) and not _mostly(chain(*below)):
        return ["columns"]
    if _mostly(capital for cells in has_capital for capital in cells[1:]):
        return []
    return ["rows"] if all(cells[0] for cells in has_capital) else ["words"]


def _has_a_list_after_its_mark(row: Row) -> bool:
    items = words_in(word_and_clue(row)[1])
    return len(items) > 1 and all(len(item.split()) < _MAX_WORDS_IN_A_NAME for item in items)


def _mostly(facts: Iterable[bool]) -> bool:
    answers = list(facts)
    return 2 * sum(answers) > len(answers)
