"""What one row of a list may hold: some words, or a word and its clue."""

import re
from collections.abc import Sequence

from service.reading.tables import DELIMITERS, PADDING, Row

_NUMBER = r"\(?\d{1,4}(?:[.):]|\s+[-–—](?=\s)|(?=\s|$))"
_LETTER = r"(?:\(?[a-zA-Z]\)|(?:[a-z]|[ivx]{2,5}|[IVX]{1,5})\.)\s"  # But "T. rex" is a word.
# Word's own bullets are pasted as private characters of its symbol fonts.
_BULLET = r"(?:[-–*+]\s|[•·▪◦☐□●○■‣➢➤►✓\uf000-\uf0ff]|\[[ xX]?\]|_+)"
_MARKER = re.compile(rf"(?:(?:{_NUMBER}|{_LETTER}|{_BULLET})\s*){{1,3}}")
# Words can also stand in columns that are made of spaces, each with its own number.
_BETWEEN_WORDS = re.compile(rf"[{DELIMITERS}，、،\u2028]|\s\s|\s(?=\(?\d{{1,4}}[.)]\s|[•☐□])")
_BEFORE_CLUE = re.compile(r"[:：]|\s[-–—=]+(?:\s|$)|(?<=\w)(?:[-–]\s|—|\s(?=\([^\W\d]))")
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_GAP = re.compile(r"\S  +\S")
_DOUBLE_SPACE = re.compile(r"(?<=\w)  (?=\w)")
_WRAPPING = ' \t"“”*`'


def entries(row: Row) -> list[str]:
    """Lists the row's cells, without the empty ones and any numbers or bullets."""
    return list(filter(None, map(unmarked, row.cells)))


def words_in(*texts: str) -> list[str]:
    return list(filter(None, (unmarked(part) for text in texts for part in parts_of(text))))


def parts_of(text: str) -> list[str]:
    """Splits text wherever one word can end and the next begin."""
    return _BETWEEN_WORDS.split(text)


def unmarked(text: str) -> str:
    text = text.strip()
    marker = _MARKER.match(text)
    return text[marker.end() if marker else 0 :].strip(_WRAPPING)


def has_columns_of_spaces(rows: Sequence[Row]) -> bool:
    """Where few rows have such a gap, the two spaces in "ice  cream" are only a slip."""
    return 2 * sum(any(map(_GAP.search, row.cells)) for row in rows) >= len(rows)


def single_spaced(row: Row) -> Row:
    if "  " not in row.text:
        return row
    cells = [_DOUBLE_SPACE.sub(" ", cell) for cell in row.cells]
    return Row(row.number, cells, _DOUBLE_SPACE.sub(" ", row.text))


def has_clue_mark(row: Row) -> bool:
    """Says whether a colon, a dash or a bracket follows the first word."""
    return any(_BEFORE_CLUE.search(first) for first in entries(row)[:1])


def word_and_clue(row: Row, *, space_will_do: bool = False) -> tuple[str, str]:
    """The clue is all that follows the word, whatever delimiters it has in it."""
    first, *others = entries(row)
    mark = _BEFORE_CLUE.search(first) or (space_will_do and not others and re.search(" ", first))
    word_end, clue_start = mark.span() if mark else (len(first), len(first))
    clue = row.text[row.text.index(first) + clue_start :]
    clue = clue.lstrip(PADDING + "*").rstrip(PADDING)
    clue = clue[1:-1] if _IN_BRACKETS.fullmatch(clue) else clue
    return first[:word_end].strip(_WRAPPING), " ".join(clue.split())
