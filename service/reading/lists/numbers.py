"""Tells the numbers that are words from numbering, counts and page numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from service.errors import (
    Cause,
    InvalidRequest,
    because,
)
from service.reading.lists import lines
from service.reading.lists.columns import ColumnNames, find_columns
from service.reading.lists.headings import is_a_total, role_of
from service.reading.tables import PADDING, Row

_SAMPLE_ROWS = 200
_LABEL = re.compile(
    r"(?i)\W*(?:(?:pages?|pg|p[aá]g|p[aá]gina|seite|strona|стр|страница|week|semana|semaine|woche"
    r"|unit|unidad|unité|lesson|lección|leçon|lektion|chapter|capítulo|chapitre|kapitel|grade"
    r"|lista|liste)\.? ?|[ps]\. ?)#?\d+(?: ?[^\W\d]{0,3}/? ?\d+)?\W*"
)
_PAGE_NUMBER = re.compile(r"[-–—] ?\d+ ?[-–—]")
# These are as in "cat (3)", and in an index's "cat....12".
_ASIDE = re.compile(r"(?:[(\[]\d[\d,. -]{0,20}[)\]]|(?:\.\.|…) ?\d{1,9})$")
_FIRST_NUMBER = re.compile(r" *(?:(?:\d{1,4}[.)]|[-•*]) +)?((\d{1,4}) +)([^\W\d].*)")
_LAST_NUMBER = re.compile(r"\s\d[\d.]{0,20}%?$")


class Listed(NamedTuple):
    title: str | None
    line: int
    number: str


def cause_against(word: str, *, among_counts: bool) -> Cause | None:
    """Says why an entry with digits is no word, in a list that is not wholly numbers."""
    if not any(map(str.isdigit, word)):
        return None
    if not any(map(str.isalpha, word)):
        return because("skipped_number")
    if is_a_label(word) or (word[-1].isdigit() and role_of(word)):
        return because("skipped_label")
    if _ASIDE.search(word) or (among_counts and _LAST_NUMBER.search(word)):
        return because("skipped_count")
    return None


def is_a_label(text: str) -> bool:
    """Says whether the text is like "Page 2 of 3", "- 2 -", "Week 5" or "Total 35"."""
    return bool(_LABEL.fullmatch(text) or _PAGE_NUMBER.fullmatch(text) or is_a_total(text))


def have_counts(rows: Sequence[Row]) -> bool:
    """Most rows end in a number, and after different words, unlike "Apollo 11" and "Apollo 13"."""
    firsts = [entry for row in rows[:_SAMPLE_ROWS] for entry in lines.entries(row)[:1]]
    stems = {entry[: found.start()] for entry in firsts if (found := _LAST_NUMBER.search(entry))}
    return len(stems) > 1 and 3 * len(stems) >= 2 * len(firsts)


def starting_words(rows: Sequence[Row]) -> dict[int, list[tuple[str, str]]]:
    """Finds the numbers that start words, as in "7 Up", in a list that is not numbered.

    For each line, it gives each such number and the text that follows it.
    """
    found: dict[int, list[tuple[str, str]]] = {}
    for row in rows:
        for part in lines.parts_of("\t".join(row.cells)):
            if match := _FIRST_NUMBER.match(part):
                if match[2] == "1":
                    return {}
                found.setdefault(row.number, []).append((match[1], match[3]))
    return found if 2 * len(found) <= len(rows) else {}


def are_words(cells: Sequence[str]) -> bool:
    """Says whether a row or a column of a spreadsheet is a list of numbers to find."""
    return len(cells) > 1 and all(map(str.isdecimal, cells)) and not _is_numbering(cells)


def fill_the_word_columns(rows: Sequence[Row], names: ColumnNames) -> bool:
    """Says whether all of a table's words are numbers."""
    try:
        columns = find_columns(rows, names)
    except InvalidRequest:
        return False
    cells = [cell for row in rows[columns.first_row :] for cell in columns.word_cells(row) if cell]
    return all(map(str.isdecimal, cells)) and not _is_numbering(cells)


def listed_in(rows: Sequence[Row]) -> list[Listed]:
    """Lists the numbers to find. There are none unless the rows hold only numbers and titles."""
    title: str | None = None
    found: list[tuple[str | None, int, list[str]]] = []
    for row in rows:
        if not (numbers := _numbers_in("\t".join(row.cells))):
            name, colon, rest = row.text.partition(":")
            numbers = _numbers_in(rest)
            # One number after a word is only that word's count.
            heads_numbers = len(numbers) > 1 or not rest.strip(PADDING)
            if not (_is_a_name(name) and heads_numbers and (colon or row is rows[0])):
                return []
            title = None if role_of(name) == "word" else lines.unmarked(name.strip(PADDING))
        if numbers:
            found.append((title, row.number, numbers))
    is_numbered = len(found) > 1 and _is_numbering([numbers[0] for *_, numbers in found])
    listed = [
        Listed(title, line, number)
        for title, line, numbers in found
        for number in (numbers[1:] if is_numbered else numbers)
    ]
    is_a_count = title is not None and len(listed) == 1
    return [] if is_a_count or _is_numbering([each.number for each in listed]) else listed


def _is_a_name(text: str) -> bool:
    return len(lines.words_in(text)) == 1 and any(map(str.isalpha, text))


def _numbers_in(text: str) -> list[str]:
    """Lists the text's numbers without their markers, or none if it has anything else."""
    numbers: list[str] = []
    for part in lines.parts_of(text):
        pieces = part.split()
        if pieces and not pieces[0].isdecimal() and _is_a_marker(pieces[0]):
            del pieces[0]
        if not all(map(str.isdecimal, pieces)):
            return []
        numbers += pieces
    return numbers


def _is_a_marker(text: str) -> bool:
    """Says whether the text is like "2." or a bullet. `unmarked` needs a word after those."""
    return lines.unmarked(f"{text} word") == "word"


def _is_numbering(numbers: Sequence[str]) -> bool:
    """The length is checked first, since `int` refuses a very long number."""
    return all(len(n) < 7 and int(n) == at for at, n in enumerate(numbers, 1))
