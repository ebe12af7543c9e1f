"""Reads the sheets of an .xlsx workbook."""

from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO
from itertools import compress, islice, repeat
from operator import is_not
from typing import Any, NamedTuple
from zipfile import ZipFile

from service.errors import (
    BodyTooLarge,
    InvalidFile,
    InvalidRequest,
    Refusal,
    because,
    excerpt,
)
from service.reading.size_limit import SizeLimit

# A stray cell in a far corner is common, and is no part of the content.
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1024

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CURE = because("save_as_xlsx")


class Worksheet(NamedTuple):
    title: str
    rows: list[tuple[int, list[str]]]  # Each has its number.
    margin: int  # This many empty columns on the left are not in the rows.


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheets(data: bytes, name: str | None, max_bytes: int) -> list[Worksheet]:
    """Reads the named sheet; or else all that are visible, and have anything on them."""
    import openpyxl  # It takes a while to import, and most processes never read a workbook.

    if data.startswith(_OLD_OFFICE):
        raise InvalidFile("old_office_file", cure=_CURE)
    try:
        _check_archive(data, max_bytes)
        SizeLimit(max_bytes).add(_size_of_sheets(data))
        book = openpyxl.load_workbook(
            BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
        limit = SizeLimit(max_bytes)
        sheets = [_read(sheet, limit) for sheet in _chosen(book, name)]
    except (Refusal, MemoryError):
        raise
    except Exception:  # A damaged file can make openpyxl, zipfile or the XML parser raise anything.
        raise InvalidFile("unreadable_workbook", cure=_CURE) from None
    return [sheet for sheet in sheets if sheet.rows]


def _check_archive(data: bytes, max_bytes: int) -> None:
    """The sizes that the archive states can be trusted, because zipfile never reads past them."""
    archive = ZipFile(BytesIO(data))
    if "mimetype" in archive.namelist():
        raise InvalidFile("open_document", cure=_CURE)
    if (size := sum(entry.file_size for entry in archive.infolist())) > max_bytes:
        raise BodyTooLarge("workbook_too_large", found=size, most=max_bytes)


def _size_of_sheets(data: bytes) -> int:
    """Many sheets can name one part of the archive, and loading the workbook parses it for each."""
    from openpyxl.reader.excel import ExcelReader

    reader: Any = ExcelReader(BytesIO(data), keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    sizes = {entry.filename: entry.file_size for entry in reader.archive.infolist()}
    return sum(sizes.get(part.target, 0) for _, part in reader.parser.find_sheets())


def _chosen(book: Any, name: str | None) -> list[Any]:
    if name is None:
        return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if named := [sheet for sheet in book.worksheets if sheet.title.casefold() == name.casefold()]:
        return named[:1]
    names = [excerpt(sheet.title) for sheet in book.worksheets[:10]]
    raise InvalidRequest("no_sheet", "sheet", name=excerpt(name), names=names)


def _read(sheet: Any, limit: SizeLimit) -> Worksheet:
    found = [(number, start, limit.counted(cells)) for number, start, cells in _rows(sheet)]
    # One empty column stays, because the readers tell an indented table from one that isn't.
    margin = max(min((start for _, start, _ in found), default=0) - 1, 0)
    rows = [(number, limit.counted([""] * (at - margin)) + cells) for number, at, cells in found]
    return Worksheet(sheet.title, rows, margin)


def _rows(sheet: Any) -> Iterator[tuple[int, int, list[str]]]:
    """Yields each row's number, the index of its first value, and its cells from there on."""
    sheet.reset_dimensions()  # Otherwise every row is padded to the width that the file claims.
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), MAX_ROWS), 1):
        if values and (
            filled := list(compress(range(MAX_COLUMNS), map(is_not, values, repeat(None))))
        ):
            yield number, filled[0], list(map(_as_shown, values[filled[0] : filled[-1] + 1]))


def _as_shown(value: object) -> str:
    """A workbook keeps a date with a time, and may keep a whole number with a fraction."""
    match value:
        case None:
            return ""
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
        case float():
            return f"{value:.15g}"
    return str(value).replace("_x000D_", "")  # openpyxl leaves this escape of a carriage return.
