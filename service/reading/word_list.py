"""Reads a list of words, as people, corpora, spell checkers and flashcard programs write them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from service.errors import (
    InvalidFile,
    excerpt,
)
from service.reading.lists import lines
from service.reading.lists.columns import ColumnNames, Columns, cell_at, find_columns
from service.reading.lists.headings import is_a_total, names_words_or_counts
from service.reading.lists.layouts import has_sentences_beside_words, heading_at
from service.reading.tables import Row, Table, rows_in
from service.reading.text import numbered_lines
from service.solver.words.alphabet import Alphabet
from service.solver.words.index import pieces
from service.solver.words.speller import Speller

Take = Literal["all", "first_column", "first_word"]

_MAX_SKIPPED = 1_000_000
_MAX_SAMPLES = 10
_SAMPLE_LENGTH = 80
_TOP_LINES = 30
_PROBED_LINES = 2000
_MAX_TABLE_LINE = 1000
_MAX_CELL = 10_000

_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)|^sep=.$")
_NUMBER = r"[-+(]?\.?\d[\d.]*+(?:[eE][-+]?\d+|-\d\d-\d\d)?[%)]?"
# These match the counts, ranks and dates beside a word, or alone in a cell.
_LEADING = re.compile(rf"^(?:{_NUMBER}(?:\s+|$))++")
_TRAILING = re.compile(rf"(?<!\s)(?:\s++{_NUMBER}){{1,4}}$")
_FIRST_WORD = re.compile(r"[^\s/:=(\[]*")
# This matches a word followed by its definition, which would otherwise pass for one long word.
_SENTENCE = re.compile(r"\S+ \S+ \S+ \S|\S+(?: \S+)? [-–—] ")
_ANKI_SETTING = re.compile(r"#(?:separator|html|(guid|notetype|deck|tags) column):(\w+)")
_STEM = re.compile(r"[^/\s]+/\w")
_TAG = re.compile(r"<[^<>]*>|&nbsp;")


class DictionaryFile(NamedTuple):
    words: str  # Each word is normalised and followed by a newline. Repeats are left in.
    alphabet: Alphabet
    skipped_count: int
    skipped: list[str]


class _Layout(NamedTuple):
    take: Take
    delimiter: str
    has_columns_of_spaces: bool
    first_line: int = 1  # The lines above it are headings.
    total_line: int = 0
    columns: Columns | None = None
    is_hunspell: bool = False
    is_anki: bool = False
    facts_before: int = 0  # Anki puts this many columns of metadata before a note's first field.


def read_word_list(
    table: Table, take: Take, word_column: str | None, speller: Speller
) -> DictionaryFile:
    table = table.with_margin() if word_column else table
    layout = _layout_of(table, take, word_column)
    _check_holds_words(table.text, layout, speller)
    may_be_plain = layout.columns is None or 0 in layout.columns.words
    parts: list[str] = []
    samples: list[str] = []
    skipped_count = 0
    first = 1
    for piece in pieces(table.text):
        is_body = first >= layout.first_line
        if may_be_plain and is_body and (plain := _plain_words(piece, speller)) is not None:
            parts.append(plain)
            first += piece.count("\n")
            continue
        words: list[str] = []
        for row in rows_in(piece, table.delimiter, first):
            spelled = _spelled(row, layout, speller)
            words += filter(None, spelled)
            if not all(spelled):
                skipped_count += 1
                if skipped_count > _MAX_SKIPPED:
                    raise InvalidFile("too_many_skipped", most=_MAX_SKIPPED, line=row.number)
                if len(samples) < _MAX_SAMPLES:
                    samples.append(piece.split("\n")[row.number - first].strip()[:_SAMPLE_LENGTH])
        parts.append("".join(f"{word}\n" for word in words))
        first += piece.count("\n")
    if not any(parts):
        raise InvalidFile("no_words", skipped_line=None, cause=None)
    return DictionaryFile("".join(parts), speller.alphabet, skipped_count, samples)


def _spelled(row: Row, layout: _Layout, speller: Speller) -> list[str | None]:
    """Each entry that is no word gives None. So do those of a heading and of a row of totals."""
    if row.number < layout.first_line or row.number == layout.total_line:
        return [None for _ in _entries(row, layout._replace(columns=None))]
    return [speller.word_or_none(entry) for entry in _entries(row, layout)]


def _plain_words(piece: str, speller: Speller) -> str | None:
    """Spells a piece all at once if it has just one word on each line, as most pieces do."""
    words = (speller.alphabet.spell_lines(piece) or "").split()
    is_sound = words and max(map(len, words)) <= speller.max_letters
    return "\n".join(words) + "\n" if is_sound else None


def _check_holds_words(text: str, layout: _Layout, speller: Speller) -> None:
    """Checks a sample of lines from all through the file, so that junk is refused at once."""
    stride = text.count("\n") // _PROBED_LINES + 1
    probed = [line[:_MAX_TABLE_LINE] for p in pieces(text) for line in p.split("\n")[::stride]]
    rows = list(rows_in("\n".join(probed[(layout.first_line - 1) // stride :]), layout.delimiter))

    def wordless(layout: _Layout) -> list[str]:
        """Returns the lines that don't start with a word, but only if most lines don't."""
        firsts = [(row.text, entry) for row in rows for entry in islice(_entries(row, layout), 1)]
        bad = [line for line, e in firsts if _SENTENCE.match(e) or not speller.word_or_none(e)]
        return bad if 2 * len(bad) > len(firsts) else []

    if bad := wordless(layout):
        take = None if wordless(layout._replace(take="first_word")) else "first_word"
        raise InvalidFile("mostly_not_words", text=excerpt(bad[0].strip()), take=take)


def _entries(row: Row, layout: _Layout) -> Iterator[str]:
    """Yields what may be words in a row. A number is yielded only if it is all there is."""
    lone_number, has_entry = "", False
    for cell, entry in _cells(_text_with_words(row, layout)):
        lone_number = lone_number or cell
        if entry:
            has_entry = True
            first_word = layout.take == "first_word" and _FIRST_WORD.match(entry)
            yield first_word[0] if first_word else entry
            if layout.take != "all":
                return
    if lone_number and not has_entry:
        yield lone_number


def _text_with_words(row: Row, layout: _Layout) -> str:
    """Returns the part of a row that the layout keeps words in."""
    if layout.is_hunspell and (row.text[0] in "/\t " or row.text.strip().isdigit()):
        return ""
    if layout.is_anki and not row.text.startswith("#"):
        return _TAG.sub("", layout.delimiter.join(row.cells[layout.facts_before :]))
    if not layout.has_columns_of_spaces:
        row = lines.single_spaced(row)
    if layout.columns and not row.text.startswith(("#", "//")):
        return "\t".join(layout.columns.word_cells(row))
    return row.text


def _cells(text: str) -> Iterator[tuple[str, str]]:
    """Yields each cell with and without its numbers and bullets, up to any comment."""
    if text.isalpha():
        yield text, text
        return
    if ("#" in text or "//" in text or "=" in text) and (comment := _COMMENT.search(text)):
        text = text[: comment.start()]
    for part in lines.parts_of(text):
        if cell := part.strip().strip('"“”').strip():
            if cell.isalpha() or len(cell) > _MAX_CELL:
                yield cell, cell
            elif cell.isdecimal():
                yield cell, ""
            else:
                entry = _TRAILING.sub("", _LEADING.sub("", cell))
                yield cell, entry if entry.isalpha() else lines.unmarked(entry)


def _layout_of(table: Table, take: Take, word_column: str | None) -> _Layout:
    """Works out which lines and columns hold words, from the top of the file."""
    top = [
        row
        for number, line in islice(numbered_lines(table.text), _TOP_LINES)
        for row in rows_in(line[:_MAX_TABLE_LINE], table.delimiter, number)
    ]
    rows = [row for row in top if any(_cells(row.text))]
    plain = _Layout(take, table.delimiter, lines.has_columns_of_spaces(rows))
    one_column = plain._replace(take="first_column") if take == "all" else plain
    if word_column is None:
        if top and top[0].text.strip().isdigit() and _STEM.search(table.text, 0, 100_000):
            return plain._replace(take="first_word", is_hunspell=True)
        if settings := [match for row in top if (match := _ANKI_SETTING.match(row.text))]:
            facts = {match[2] for match in settings if match[1]}
            leading = next(n for n in range(len(facts) + 1) if str(n + 1) not in facts)
            return one_column._replace(is_anki=True, facts_before=leading)
    counts_at = _first_counted_row(rows)
    total_line = 0 if counts_at is None else _total_line(table.text)
    # A "#" that has a cell to itself heads a column of numbers, and starts no comment.
    headed = [row for row in top if row in rows or (row.cells[0] == "#" and len(row.cells) > 1)]
    if headed and (word_column or heading_at(headed) is not None):
        columns = find_columns(headed, ColumnNames(word_column))
        # A heading may have more lines under its names, but they leave the word's cell empty.
        body = (row for row in headed[columns.first_row :] if any(columns.word_cells(row)))
        first_line = next((row.number for row in body), headed[-1].number + 1)
        # Unless a column is named, `take` can ask for the first one, whatever its heading is.
        chosen = columns if word_column or take == "all" else None
        return plain._replace(first_line=first_line, total_line=total_line, columns=chosen)
    if counts_at is not None and (under := _line_under_heading(rows, counts_at)):
        return one_column._replace(first_line=under, total_line=total_line)
    if sum(len(row.cells) > 1 for row in rows) > 1 and has_sentences_beside_words(rows):
        return one_column
    return plain._replace(total_line=total_line)


def _first_counted_row(rows: Sequence[Row]) -> int | None:
    """Finds the row from which most have numbers, as in a table of frequencies."""
    counted = [any(cell != entry for cell, entry in _cells(row.text)) for row in rows]
    # Look for two successive rows with numbers, since a title alone can end in a year.
    at = next((at for at, pair in enumerate(pairwise(counted)) if all(pair)), None)
    return at if at is not None and 4 * sum(counted[at:]) >= 3 * len(counted[at:]) else None


def _line_under_heading(rows: Sequence[Row], counts_at: int) -> int | None:
    """A heading is known by its names, since `word, count` has the same shape as `cat, dog`."""
    headings = [at for at in range(counts_at) if names_words_or_counts(rows[at].text)]
    if not headings:
        return None
    heading, *below = rows[headings[-1] : counts_at]
    # More lines of the heading leave its first column empty, which may come after a margin.
    first_column = next(column for column, cell in enumerate(heading.cells) if cell)
    return next((row for row in below if cell_at(row, first_column)), rows[counts_at]).number


def _total_line(text: str) -> int:
    body = text.rstrip(' \n\t,;"')
    has_total = is_a_total(body[-_MAX_TABLE_LINE:].rpartition("\n")[2])
    return body.count("\n") + 1 if has_total else 0
