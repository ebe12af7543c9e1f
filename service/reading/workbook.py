"""Reads the sheets of an .xlsx workbook."""

from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from service.errors import BodyTooLarge, InvalidFile, InvalidRequest, Refusal, quoted

NumberedRows = list[tuple[int, list[str]]]

# A stray cell in a far corner is common, and is no part of the content.
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1024

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CURE = "Save it as .xlsx with no password, or as CSV in UTF-8."


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheets(data: bytes, name: str | None, max_bytes: int) -> list[tuple[str, NumberedRows]]:
    """Reads the named sheet; or else all that are visible, and have anything on them."""
    import openpyxl  # It takes a while to import, and most processes never read a workbook.

    if data.startswith(_OLD_OFFICE):
        raise InvalidFile(
            f"This is not text, but an old .xls or .doc file, or a locked one. {_CURE}"
        )
    try:
        _check_archive(data, max_bytes)
        book = openpyxl.load_workbook(
            BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
        sheets = [(sheet.title, list(_rows(sheet))) for sheet in _chosen(book, name)]
    except (Refusal, MemoryError):
        raise
    except Exception:  # A damaged file can make openpyxl, zipfile or the XML parser raise anything.
        raise InvalidFile(f"This is not text, nor a workbook that can be read. {_CURE}") from None
    return [(title, rows) for title, rows in sheets if rows]


def _check_archive(data: bytes, max_bytes: int) -> None:
    """The sizes that the archive states can be trusted, because zipfile never reads past them."""
    archive = ZipFile(BytesIO(data))
    if "mimetype" in archive.namelist():
        raise InvalidFile(f"This is not text, but an OpenDocument file such as .ods. {_CURE}")
    if (size := sum(entry.file_size for entry in archive.infolist())) > max_bytes:
        raise BodyTooLarge(
            f"The workbook unpacks to {size:,} bytes, which is over this route's limit of "
            f"{max_bytes:,}. Remove what isn't needed, or save the sheet as CSV."
        )


def _chosen(book: Any, name: str | None) -> list[Any]:
    if name is None:
        return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if named := [sheet for sheet in book.worksheets if sheet.title.casefold() == name.casefold()]:
        return named[:1]
    names = ", ".join(quoted(sheet.title) for sheet in book.worksheets[:10])
    raise InvalidRequest(f"The workbook has no sheet {quoted(name)}. It has {names}.", "sheet")


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Otherwise every row is padded to the width that the file claims.
    for number, values in zip(
        range(1, MAX_ROWS + 1), sheet.iter_rows(values_only=True), strict=False
    ):
        if values and any(value is not None for value in values[:MAX_COLUMNS]):
            yield number, list(map(_as_shown, values[:MAX_COLUMNS]))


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
