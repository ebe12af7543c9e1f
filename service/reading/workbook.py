"""Reads the sheets of an .xlsx workbook as they look."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple
from zipfile import ZipFile

from service.errors import (
    BodyTooLarge,
    InvalidFile,
    InvalidRequest,
    Refusal,
    because,
    excerpt,
)
from service.reading.rows import LINE_BREAK, Row, Skipped
from service.reading.size_limit import SizeLimit
from service.solver.words.letters import INVISIBLE

if TYPE_CHECKING:
    from service.reading.xlsx import SheetCell, Tab

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1024

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CURE = because("save_as_xlsx")
# Joiners stay, because they shape emoji and some scripts.
_INVISIBLE = re.compile(rf"(?![\u200c\u200d])[{INVISIBLE}\x00-\x08\x0e-\x1b\x7f]")


class Worksheet(NamedTuple):
    title: str
    rows: list[Row]  # They leave out the columns that are empty in every row.
    columns: list[int]  # These are the sheet's numbers, from 1, for the columns that are kept.
    skipped: list[Skipped]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheets(
    data: bytes, name: str | None, max_bytes: int, language: str = "en"
) -> list[Worksheet]:
    """Reads the named sheet; or else all that are visible, and have anything on them."""
    # It imports openpyxl, which takes a while, and most processes never read a workbook.
    from service.reading.xlsx import Workbook

    if data.startswith(_OLD_OFFICE):
        raise InvalidFile("old_office_file", cure=_CURE)
    try:
        _check_archive(ZipFile(BytesIO(data)), max_bytes)
        book, limit = Workbook(data, language), SizeLimit(max_bytes)
        tabs = _chosen(book.tabs, name)
        # Many sheets can name one part of the archive, which would be parsed for each.
        SizeLimit(max_bytes).add(sum(tab.part.file_size for tab in tabs))
        sheets = [_read(tab.title, book.cells(tab), limit) for tab in tabs]
    except (Refusal, MemoryError):
        raise
    except Exception:  # A damaged file can make openpyxl, zipfile or the XML parser raise anything.
        raise InvalidFile("unreadable_workbook", cure=_CURE) from None
    return [sheet for sheet in sheets if sheet.rows or sheet.skipped]


def read_sheet(data: bytes, name: str | None, max_bytes: int, language: str = "en") -> Worksheet:
    """Reads a workbook that is to hold one thing, such as a grid."""
    sheets = read_sheets(data, name, max_bytes, language)
    if len(sheets) > 1:
        raise InvalidFile("several_sheets", names=[excerpt(sheet.title) for sheet in sheets[:10]])
    return sheets[0] if sheets else Worksheet(name or "", [], [], [])


def _check_archive(archive: ZipFile, max_bytes: int) -> None:
    """The sizes that the archive states can be trusted, because zipfile never reads past them."""
    if "mimetype" in archive.namelist():
        raise InvalidFile("open_document", cure=_CURE)
    if (size := sum(entry.file_size for entry in archive.infolist())) > max_bytes:
        raise BodyTooLarge("workbook_too_large", found=size, most=max_bytes)
    if b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
        raise InvalidFile("strict_workbook")


def _chosen(tabs: list["Tab"], name: str | None) -> list["Tab"]:
    if name is None:
        return [tab for tab in tabs if tab.is_visible]
    if named := [tab for tab in tabs if tab.title.casefold() == name.casefold()]:
        return named[:1]
    names = [excerpt(tab.title) for tab in tabs[:10]]
    raise InvalidRequest("no_sheet", "sheet", name=excerpt(name), names=names)


def _read(title: str, cells: Iterable["SheetCell"], limit: SizeLimit) -> Worksheet:
    shown: defaultdict[int, dict[int, str]] = defaultdict(dict)
    skipped: dict[object, Skipped] = {}  # A hidden row or column is reported at its first cell.
    for cell in cells:
        limit.add(len(cell.text))
        if not (text := _tidy(cell.text)):
            continue
        if cell.row > MAX_ROWS or cell.column > MAX_COLUMNS:
            raise InvalidFile(
                "cell_too_far",
                sheet=excerpt(title),
                cell=cell.name,
                rows=MAX_ROWS,
                columns=MAX_COLUMNS,
            )
        if cell.problem is None:
            shown[cell.row][cell.column] = text
        else:
            skipped.setdefault(str(cell.problem), Skipped(cell.row, text, cell.problem))
    columns = sorted(set().union(*shown.values()))
    rows = []
    for number, texts in sorted(shown.items()):
        width = bisect_right(columns, max(texts))
        limit.add(width)
        row = [texts.get(column, "") for column in columns[:width]]
        rows.append(Row(number, row, "\t".join(row)))
    return Worksheet(title, rows, columns, list(skipped.values()))


def _tidy(text: str) -> str:
    lines = _INVISIBLE.sub("", text).replace("\t", " ").strip().splitlines()
    return LINE_BREAK.join(map(str.strip, lines))
