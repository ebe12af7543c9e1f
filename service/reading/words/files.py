"""Finds the parts of a file, by the structure of its format."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

from service.errors import InvalidFile, InvalidRequest, excerpt, with_values
from service.reading.json_file import JSON_START, load_json
from service.reading.rows import TextLines, split
from service.reading.text import UploadedFile, decode
from service.reading.words.entries import COMMENT
from service.reading.words.json_lists import read_json
from service.reading.words.markdown import MARKDOWN, read_markdown
from service.reading.words.parts import Column, Entry, Options, Part, share, skipped, which_columns
from service.reading.words.table import read_table
from service.reading.words.text import read_lines
from service.reading.workbook import Worksheet, is_workbook, read_sheet, read_sheets

_SAMPLE_LENGTH = 100_000
_UNNAMED_SHEET = re.compile(r"(?i)(sheet|hoja|feuil|tabelle|planilha|foglio|blad|лист)\D{0,3}\d*")
_ANKI_SETTING = re.compile(r"#(separator|html|(?:guid|notetype|deck|tags) column):(.+)")
_ANKI_SEPARATORS = dict(tab="\t", comma=",", semicolon=";", pipe="|", colon=":", space=" ")  # noqa: C408
_ANKI_BREAK = re.compile(r"</?(?:br|div|p|li)\b[^<>]*>")
_ANKI_MARKUP = re.compile(r"<[^<>]*>|\[sound:[^\[\]]*\]")
_SINGLE_QUOTED = re.compile(r"\s*[\[{]\s*'")
_HUNSPELL = re.compile(r"\s*\d+[ \t]*\n(?s:.*?)^[^/\s]+/\w", re.MULTILINE)


class FileParts(NamedTuple):
    parts: list[Part]
    encoding: str | None  # A workbook has none.


def read_file(file: UploadedFile, options: Options, max_bytes: int) -> FileParts:
    if options.named_columns and options.layout not in (None, "table"):
        raise InvalidRequest("columns_without_table", "layout")
    if is_workbook(file.data):
        if options.is_dictionary:
            sheets = [read_sheet(file.data, file.sheet, max_bytes, file.language)]
        else:
            sheets = read_sheets(file.data, file.sheet, max_bytes, file.language)
        return FileParts([_read_sheet(sheet, sheets, options) for sheet in sheets], None)
    text, encoding = decode(file)
    if file.sheet is not None:
        raise InvalidRequest("sheet_without_workbook", "sheet")
    return FileParts(_read_text(text, options, max_bytes), encoding)


def _read_sheet(sheet: Worksheet, sheets: Sequence[Worksheet], options: Options) -> Part:
    try:
        part = read_table(sheet.rows, options, sheet.columns)
    except InvalidFile as refusal:
        name = excerpt(sheet.title) if len(sheets) > 1 else None
        # A question's preview has no empty columns, so it says which ones it shows.
        cause = with_values(refusal.cause, sheet=name, numbers=sheet.columns)
        raise InvalidFile.of(cause=cause) from None
    is_titled = len(sheets) > 1 and not _UNNAMED_SHEET.fullmatch(sheet.title)
    items = chain(part.items, sheet.skipped)
    return part._replace(items=items, title=sheet.title if is_titled else None)


def _read_text(text: str, options: Options, max_bytes: int) -> list[Part]:
    # A list in single quotes is refused as JSON, or else its quotes would become part of its words.
    if JSON_START.match(text) or _SINGLE_QUOTED.match(text):
        try:
            return list(read_json(load_json(text), options, max_bytes))
        except RecursionError:
            raise InvalidFile("json_too_deep") from None
    lines = TextLines(text)
    stated = (_ANKI_SETTING.match(line.text) for line in islice(lines, 10))
    if settings := {found[1]: found[2] for found in stated if found}:
        return [_read_anki(lines, settings, options)]
    if _HUNSPELL.match(text, 0, _SAMPLE_LENGTH) and not options.named_columns:
        return [Part("words", _stems(lines), [Column(1, None, "word"), Column(2, None, None)])]
    if MARKDOWN.search(text, 0, _SAMPLE_LENGTH):
        return [read_markdown(text, options)]
    return [
        read_lines(lines, options._replace(separator=options.separator or lines.stated_delimiter))
    ]


def _read_anki(lines: TextLines, settings: dict[str, str], options: Options) -> Part:
    """The settings say which columns are about a note. Its own fields are the others."""
    name = settings.get("separator", "tab").strip()
    separator = _ANKI_SEPARATORS.get(name.lower(), name) or "\t"
    about = {value.strip() for setting, value in settings.items() if setting.endswith("column")}
    front, back = islice((n for n in map(str, count(1)) if n not in about), 2)
    # A note's id may start with "#" as well, but then its line has separators.
    notes = [split(line, separator) for line in lines if line.text[0] != "#" or "\t" in line.text]
    rows = [note._replace(cells=list(map(_without_markup, note.cells))) for note in notes]
    if not options.word_column:
        if share(any(map(str.isdigit, row.cell(int(front) - 1))) for row in rows) > 0.5:
            raise which_columns(rows, options, "cure_name_columns")  # It holds the author's ids.
        has_back = any(row.cell(int(back) - 1) for row in rows)
        options = options._replace(word_column=front, clue_column=back if has_back else None)
    part = read_table(rows, options._replace(layout="table", heading=False))
    numbers = {row.number for row in rows}
    comments = (skipped(line, "skipped_comment") for line in lines if line.number not in numbers)
    return part._replace(items=chain(comments, part.items))


def _without_markup(field: str) -> str:
    return " ".join(html.unescape(_ANKI_MARKUP.sub("", _ANKI_BREAK.sub(" ", field))).split())


def _stems(lines: TextLines) -> Iterator[Entry]:
    """A Hunspell file starts with a count. Lines that are indented are comments."""
    for line in islice(lines, 1, None):
        if line.text[0] not in "/\t " and not COMMENT.match(line.text):
            yield Entry(line.number, re.split(r"[/\t]| \w\w:", line.text)[0].strip())
