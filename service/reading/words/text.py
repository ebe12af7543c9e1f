"""Tells whether lines of text are a table or a list of entries, and reads them as that."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from service.reading.rows import DELIMITERS, Row, Skipped, split
from service.reading.words.columns import heading_in
from service.reading.words.entries import (
    CLUE_MARK,
    COMMENT,
    COUNTED,
    may_be_an_entry,
    read_entries,
    words_in,
)
from service.reading.words.headings import name_of
from service.reading.words.markers import unmarker
from service.reading.words.parts import (
    NEARLY_ALL,
    Options,
    Part,
    is_a_sentence,
    may_start_with_titles,
    sampled,
    share,
    shortened,
    skipped,
)
from service.reading.words.table import read_table

_RULE = re.compile(r"[-=_+|:*~.,;\s\u2500-\u257f]*|```\w*\s*")
_ENCLOSED = re.compile(r'"[^"]*"|\([^()]*\)')
_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_BESIDE_A_COUNT = re.compile(r"(?<! ) ++(?=\(?\d[\d.,%]*\)?(?: |$))|(?<=\d) +")
_BEFORE_A_LATER_NUMBER = re.compile(r"(?<=[^\s\d])\s+(?=\(?\d{1,4}[.)]\s|[•☐□])")


def read_lines(lines: Iterable[Row], options: Options, titles: Container[int] = ()) -> Part:
    """`titles` has the lines that the file's format marks as titles."""
    top, lines = sampled(line for line in lines if not _RULE.fullmatch(line.text))
    texts = [line.text.strip() for line in shortened(top) if line.number not in titles]
    texts = list(filter(may_be_an_entry, texts))
    entries = list(map(unmarker(texts), texts))
    marked = [entry for entry, text in zip(entries, texts, strict=True) if entry != text]
    if options.separator == "space" and options.layout in (None, "words", "clues"):
        return read_entries(lines, options, titles)
    if not options.separator:
        if share(map(_BEFORE_A_LATER_NUMBER.search, marked)) >= 0.5:
            return read_entries(_an_entry_a_line(lines), options, titles)
        if spaces := _spaces_between_cells(entries, options):
            top, lines = sampled(_with_tabs(lines, spaces))
            entries = [spaces.sub("\t", entry) for entry in entries]
    separator = " " if options.separator == "space" else options.separator or _delimiter(entries)
    rows = [split(line, separator) for line in shortened(top) if not COMMENT.match(line.text)]
    rows = [row for row in rows if row.number not in titles]
    if not _is_a_table(rows, entries, separator, options):
        return read_entries(lines, options, titles)
    notes: list[Skipped] = []
    cells = (split(line, separator) for line in _less_notes(lines, titles, notes))
    part = read_table(cells, options._replace(separator=separator))
    return part._replace(items=chain(part.items, notes))


def _is_a_table(
    rows: Sequence[Row], entries: Sequence[str], separator: str, options: Options
) -> bool:
    if options.named_columns or options.layout in ("table", "rows", "columns"):
        return True
    wide = [row for row in rows if len(row.cells) > 1]
    if options.layout == "words" or not wide:
        return False
    heading = heading_in(rows, options._replace(heading=options.heading or None))
    is_typed_list = _is_a_typed_list(wide, separator)
    is_headed = heading in wide and len(wide) > (1 - NEARLY_ALL) * len(rows)
    if heading and is_headed and (not is_typed_list or share(map(name_of, heading.cells)) > 0.5):
        return True
    firsts = [_ENCLOSED.sub("", entry).partition(separator) for entry in entries]
    has_clue_marks = share(CLUE_MARK.search(first) for first, _, _ in firsts) >= 0.5
    if has_clue_marks and not options.separator:
        return False
    is_delimited = share(found for _, found, _ in firsts) >= 0.5
    return is_delimited and (options.layout == "clues" or not is_typed_list)


def _is_a_typed_list(rows: Sequence[Row], separator: str) -> bool:
    """Says whether the lines are simply words between commas, and so have no columns."""
    cells = [words for row in rows if (words := list(filter(None, row.cells)))]
    is_spaced = share(f"{separator} " in row.text for row in rows) >= NEARLY_ALL
    if not cells or share(is_a_sentence(cell) for each in cells for cell in each) > 0.1:
        return False
    if len(cells) == 1:
        is_a_pair = len(cells[0]) == 2 and (separator == "\t" or cells[0][1].count(" ") > 1)
        return not is_a_pair and (is_spaced or not may_start_with_titles(cells))
    width, count = Counter(len(row.cells) for row in rows).most_common(1)[0]
    is_regular = count >= NEARLY_ALL * len(rows)
    columns = [list(filter(None, column)) for column in zip_longest(*cells)]
    return (
        separator in ",;"
        and share(len(each) > 2 for each in cells) >= 0.5
        and (not is_regular or (is_spaced and len(rows) <= width))
        and all(3 * len(set(column)) > 2 * len(column) for column in columns)
        and not (may_start_with_titles(cells) or may_start_with_titles(columns))
    )


def _delimiter(entries: Sequence[str]) -> str:
    """Picks the one that most lines have. Tabs and the rest are rarer in prose than commas."""
    bare = [_ENCLOSED.sub("", entry) for entry in entries]
    shares = {each: min(share(each in text for text in bare), NEARLY_ALL) for each in DELIMITERS}
    firsts = Counter(next((each for each in text if each in DELIMITERS), "") for text in bare)
    return max(
        DELIMITERS, key=lambda each: (shares[each], each == "\t" and shares[each], firsts[each])
    )


def _spaces_between_cells(entries: Sequence[str], options: Options) -> re.Pattern[str] | None:
    """Columns may be lined up with spaces, and a dictionary's words may have counts beside them."""
    if (
        share(
            CLUE_MARK.search(entry) or len(words_in(_GAP.split(entry)[0])) > 1 for entry in entries
        )
        >= 0.5
    ):
        return None
    if share(map(_GAP.search, entries)) >= 0.5:
        return _GAP
    has_counts = options.is_dictionary and share(map(COUNTED.search, entries)) >= 0.5
    return _BESIDE_A_COUNT if has_counts else None


def _with_tabs(lines: Iterable[Row], spaces: re.Pattern[str]) -> Iterator[Row]:
    for at, line in enumerate(lines):
        text = spaces.sub("\t", line.text.strip())
        is_heading = at == 0 and "\t" not in text and any(map(name_of, text.split()[:5]))
        yield line._replace(text="\t".join(text.split()) if is_heading else text)


def _an_entry_a_line(lines: Iterable[Row]) -> Iterator[Row]:
    for line in lines:
        yield from (line._replace(text=text) for text in _BEFORE_A_LATER_NUMBER.split(line.text))


def _less_notes(
    lines: Iterable[Row], titles: Container[int], notes: list[Skipped]
) -> Iterator[Row]:
    for line in lines:
        if line.number in titles:
            notes.append(skipped(line, "skipped_heading"))
        elif COMMENT.match(line.text):
            notes.append(skipped(line, "skipped_comment"))
        else:
            yield line
