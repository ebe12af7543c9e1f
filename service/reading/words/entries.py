"""Reads a list that is no table. Each line has words, or a word and its clue, or a title."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise

from service.reading.rows import DELIMITERS, LINE_BREAK, Row
from service.reading.words.headings import OF_WORDS, is_a_label, is_heading, name_of
from service.reading.words.markers import unmarker
from service.reading.words.parts import (
    NEARLY_ALL,
    Column,
    Entry,
    Item,
    Layout,
    Options,
    Part,
    Title,
    is_a_sentence,
    may_start_with_titles,
    question,
    sampled,
    share,
    shortened,
    skipped,
    which_columns,
)

# A "#" before a delimiter heads a column of numbers, and one before a digit is a rank.
COMMENT = re.compile(rf"\s*(#(?![{DELIMITERS}\d]| \|)|//)")
CLUE_MARK = re.compile(r"::?(?!\d)|：|\s[-–—=]+>?(?:\s|$)|(?<=\w)(?:[-–]\s|—|=(?![^:]{0,50}:))")
COUNTED = re.compile(r"^\s*[\d.,%]*\d[%]?\s+\S|\s\(?\d[\d.,%]*\)?\s*$")

_BETWEEN_WORDS = f"{DELIMITERS}，、،{LINE_BREAK}"
_KEPT_WHOLE = r"\([^()]{0,200}\)|(?<![\w,])\d{1,3}(?:,\d{3}){1,4} (?=\w)"
_WORD = re.compile(rf'\s*(?:"([^"]+)"|((?:{_KEPT_WHOLE}|[^{_BETWEEN_WORDS}])+))')
_IN_BRACKETS = re.compile(r"\s\((?=[^\W\d][^()]*\)(?!\w))")
_END_COMMENT = re.compile(r"\s(?:#|//)\s")
_TO_FILL_IN = re.compile(r"(?:[\w ]{1,20}?:?\s*_{3,}+[\s,;]*+){1,4}")
_PROSE = re.compile(r"(?:\S+\s+){6}\S|(?:\S+\s+){3}\S*[.!]$")
_SIGNS = re.compile(r"[/\\~^<>=@#$%*+|_\[{→⇒]+|[-.]{2,}|\(|\s\s")
_TWO_SCRIPTS = re.compile(r"(?=.*[a-zA-Z])(?=.*\S\s+\S).*[\u0400-\u1cff\u3040-\ud7af]")


def read_entries(
    rows: Iterable[Row], options: Options, titles: Container[int] = (), *, are_cells: bool = False
) -> Part:
    """`titles` has the lines that the file's format marks as titles."""
    top, rows = sampled(rows)
    reader = _Reader(shortened(top), options, titles, are_cells)
    clues = [Column(1, None, "word"), Column(2, None, "clue")]
    return Part(reader.layout, reader.items(rows), clues if reader.layout == "clues" else [])


def words_in(text: str) -> list[str]:
    """Commas and the like part words, except in quotes, in brackets and in "20,000 Leagues"."""
    cells = (found[1] or found[2] for found in _WORD.finditer(text))
    return [word for cell in cells for line in cell.split(LINE_BREAK) if (word := line.strip())]


def may_be_an_entry(text: str) -> bool:
    is_a_title = _names_a_list(text) or _stated_title(text)
    return not (is_a_title or COMMENT.match(text) or _TO_FILL_IN.fullmatch(text))


def _stated_title(text: str) -> str:
    """Reads a line such as "Theme: Birds"."""
    name, _, title = text.partition(": ")
    return title.strip() if title and name_of(name) == "title" else ""


def _is_no_word(text: str) -> bool:
    return not text.isalpha() and bool(_PROSE.match(text) or CLUE_MARK.search(text))


def _names_a_list(text: str) -> bool:
    ends_in_colon = text.endswith((":", "：")) and not CLUE_MARK.search(text[:-1])
    return ends_in_colon or (is_a_label(text) and len(words_in(text)) == 1)


class _Reader:
    """Learns from the first lines what the list's entries have in common."""

    def __init__(
        self, top: Sequence[Row], options: Options, titles: Container[int], are_cells: bool
    ) -> None:
        self._options, self._titles = options, titles
        self._is_told = bool(options.layout or options.separator)
        body = [
            row for row in top if row.number not in titles and may_be_an_entry(row.text.strip())
        ]
        texts = [row.text.strip() for row in body]
        self._unmarked = unmarker(texts)
        entries = [self._unmarked(text) for text in texts]
        self._mark = _mark_in(entries, options)
        self._keeps_commas = are_cells and share("," in entry for entry in entries) <= 0.5
        self._is_marked = share(map(self._has_marker, texts)) > 0.5
        # In a list with markers, the lines without one are titles or notes.
        body = [row for row in body if not self._is_marked or self._has_marker(row.text.strip())]
        self.layout: Layout = options.layout or self._layout_of(body)
        self._fits = self._common_form(texts)
        adjacent = {n for a, b in pairwise(r.number for r in body) if b == a + 1 for n in (a, b)}
        self._may_set_titles_apart = 2 * len(adjacent) > len(body) and not options.is_dictionary

    def items(self, rows: Iterable[Row]) -> Iterator[Item]:
        before, is_at_top, has_titles = Row(-1, [], ""), True, False
        for row, after in pairwise(chain(rows, [Row(0, [], "")])):
            text = row.text.strip()
            if comment := _END_COMMENT.search(text):
                yield skipped(row._replace(text=text[comment.start() :]), "skipped_comment")
                text = text[: comment.start()].rstrip()
            if row.number not in self._titles and COMMENT.match(text):
                yield skipped(row, "skipped_comment")
            elif _TO_FILL_IN.fullmatch(text):
                yield skipped(row, "skipped_blank_to_fill")
            elif is_at_top and self._is_heading(text, after):
                yield skipped(row, "skipped_heading")
                is_at_top = False
            elif title := self._title(text, before, row, after):
                has_titles = True
                is_of_words = name_of(title) == "word" and not is_a_label(title)
                yield skipped(row, "skipped_heading") if is_of_words else Title(row.number, title)
            else:
                yield from self._entries(row, text)
                # If the first list has no title, a word between blank lines is still a word.
                self._may_set_titles_apart &= has_titles
                is_at_top = False
            before = row

    def _layout_of(self, body: Sequence[Row]) -> Layout:
        if self._options.separator:
            return "words"
        entries = [self._unmarked(row.text) for row in body]
        pairs = [self._word_and_clue(entry) for entry in entries]
        clued = [(word, clue) for word, clue in pairs if clue]
        if clued and 2 * len(clued) >= len(pairs):
            shown = [r._replace(cells=list(pair)) for r, pair in zip(body, pairs, strict=True)]
            return _layout_with_marks(clued, shown, self._options)
        groups = entries[0].strip("; ").split(";") if len(entries) == 1 else []
        if groups[1:] and share(len(words_in(group)) > 1 for group in groups) >= NEARLY_ALL:
            raise question("which_separator", body, "cure_words", "cure_a_line_each")
        if self._may_hide_cells(entries):
            cure = "cure_lines_of_dictionary" if self._options.is_dictionary else "cure_lines"
            raise question("which_separator", body, "cure_separator", cure)
        paragraphs = [
            [row.text.strip() for _, row in lines]
            for _, lines in groupby(enumerate(body), lambda pair: pair[1].number - pair[0])
        ]
        are_lists = len(paragraphs) > 1 and min(map(len, paragraphs)) > 2
        if are_lists and may_start_with_titles(paragraphs) and not self._options.is_dictionary:
            raise which_columns(body, self._options, "cure_words", "cure_columns")
        return "words"

    def _may_hide_cells(self, entries: Sequence[str]) -> bool:
        """Says whether the words look as if a separator that we don't know is inside them."""
        words = [word for entry in entries for word in self._words(entry)]
        # The first line is left out of these, since it may be a title or say what to do.
        later = [word for entry in entries[1:] for word in self._words(entry)] or words
        signs = Counter(sign for word in words for sign in set(_SIGNS.findall(word)))
        signs["count"] = sum(bool(COUNTED.search(word)) for word in words)
        return (
            share(map(CLUE_MARK.search, entries[1:])) > 1 - NEARLY_ALL
            or sum(map(_is_no_word, later)) > 2 + len(later) // 50
            or share(map(is_a_sentence, later)) > 0.25
            or share(word.count(" ") > 1 or _TWO_SCRIPTS.match(word) for word in later) > 0.5
            or (len(words) > 1 and max(signs.values()) >= NEARLY_ALL * len(words))
        )

    def _common_form(self, texts: Sequence[str]) -> Callable[[str], object] | None:
        """Returns a test for what most entries have: a marker, a clue or several words."""
        if self._is_marked:
            return self._has_marker
        if self.layout == "clues":
            return self._mark.search if share(map(self._mark.search, texts)) > 0.5 else None
        counts = [len(self._words(text)) for text in texts]
        if self._options.is_dictionary or 4 * counts.count(1) > sum(counts):
            return None
        return lambda text: len(self._words(text)) > 1 or text.endswith(",")

    def _has_marker(self, text: str) -> bool:
        return self._unmarked(text) != text

    def _is_heading(self, text: str, after: Row) -> bool:
        if self._options.heading is not None:
            return self._options.heading
        cells, below = (
            self._word_and_clue(each) if self.layout == "clues" else self._words(each)
            for each in (text, after.text.strip())
        )
        are_names = share(name_of(cell) for cell in cells[:20] if cell) > 0.5
        return bool(after.text) and are_names and is_heading(cells, below)

    def _title(self, text: str, before: Row, row: Row, after: Row) -> str | None:
        """A title is marked as one, or lacks what the entries have, or is set apart from them."""
        if row.number in self._titles or _names_a_list(self._unmarked(text)):
            return self._unmarked(text).rstrip(":： ")
        starts_paragraph = row.number > before.number + 1
        if starts_paragraph and after.text and (stated := _stated_title(text)):
            return stated
        if (
            not after.text
            or before.number in self._titles
            or _PROSE.match(text)
            or (self._fits and self._fits(text))
        ):
            return None
        is_set_apart = starts_paragraph and after.number > row.number + 1
        if self._fits and self._fits(after.text.strip()):
            may_be_a_word = self.layout == "clues" or before.text.rstrip().endswith(",")
            return text if starts_paragraph or not may_be_a_word else None
        is_one_text = len(self._words(text)) == 1 and not CLUE_MARK.search(text)
        return text if is_set_apart and is_one_text and self._may_set_titles_apart else None

    def _entries(self, row: Row, text: str) -> Iterator[Item]:
        entry = self._unmarked(text)
        word, clue = self._word_and_clue(entry)
        lacks_marker = self._is_marked and entry == text
        if not entry or (lacks_marker and not self._is_told):
            yield skipped(row, "skipped_unlike" if entry else "skipped_marker")
        elif self.layout == "clues":
            yield self._entry(row, word, clue)
        elif self.layout == "rows" or (clue and self._is_titled(word, clue)):
            yield from [] if name_of(word) in OF_WORDS else [Title(row.number, word)]
            yield from (Entry(row.number, each) for each in words_in(clue))
        else:
            first, *others = self._words(entry) or [entry]
            yield from (self._entry(row, each) for each in (first, *map(self._unmarked, others)))

    def _entry(self, row: Row, word: str, clue: str = "") -> Item:
        if not (self._is_told or clue) and _is_no_word(word):
            return skipped(row._replace(text=word), "skipped_unlike")
        return Entry(row.number, word, clue)

    def _is_titled(self, before_mark: str, after_mark: str) -> bool:
        """Says whether a line is like "Pets: cat, dog"."""
        words = words_in(after_mark) if not self._options.separator else []
        are_words = len(words) > 1 and not any(map(is_a_sentence, words))
        return are_words and len(words_in(before_mark)) == 1

    def _words(self, entry: str) -> list[str]:
        separator = self._options.separator or (LINE_BREAK if self._keeps_commas else None)
        if not separator:
            return [entry] if entry.isalpha() else words_in(entry)
        if separator == "space":
            return [word for text in words_in(entry) for word in text.split()]
        return list(filter(None, map(str.strip, entry.split(separator))))

    def _word_and_clue(self, entry: str) -> tuple[str, str]:
        if not (mark := self._mark.search(entry)):
            return entry, ""
        clue = entry[mark.end() :].strip()
        if mark.re is _IN_BRACKETS:
            clue = clue[:-1] if clue.find(")") == len(clue) - 1 else f"({clue}"
        return entry[: mark.start()].strip(), clue


def _mark_in(entries: Sequence[str], options: Options) -> re.Pattern[str]:
    """Finds what parts a word from its clue. A space does so only if the caller asks for clues."""
    if options.separator:
        return re.compile(r"\s" if options.separator == "space" else re.escape(options.separator))
    if share(map(CLUE_MARK.search, entries)) >= 0.5:
        return CLUE_MARK
    if share(_IN_BRACKETS.search(each[0]) for each in map(words_in, entries) if each) >= NEARLY_ALL:
        return _IN_BRACKETS
    has_few = options.layout == "clues" and share(map(CLUE_MARK.search, entries)) <= 1 - NEARLY_ALL
    return re.compile(r"\s") if has_few and options.take != "first_column" else CLUE_MARK


def _layout_with_marks(
    pairs: Sequence[tuple[str, str]], rows: Sequence[Row], options: Options
) -> Layout:
    """What follows a colon may be a clue, or a title's list of words."""
    lists = [words_in(clue) for _, clue in pairs]
    are_lists = share(len(each) > 1 and all(w.count(" ") < 2 for w in each) for each in lists)
    if len(pairs) == 1 and any(map(CLUE_MARK.search, lists[0][1:])):
        raise question("which_separator", rows, "cure_a_line_each")
    if are_lists == 1 and len(pairs) == 1:  # One word and its clue would make no puzzle.
        return "rows"
    words = [word for word, _ in pairs]
    if are_lists >= NEARLY_ALL or share(map(is_a_sentence, words)) > 0.5:
        raise which_columns(rows, options, "cure_clues", "cure_rows", "cure_marked_columns")
    if 2 * len(set(words)) <= len(words):
        raise which_columns(rows, options, "cure_clues", "cure_marked_columns")
    return "clues"
