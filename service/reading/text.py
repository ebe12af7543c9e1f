"""Turns an uploaded file into text. Every format but a workbook starts here."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from service.errors import InvalidFile, InvalidRequest, excerpt
from service.solver.words.index import pieces

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b", b"\x89PNG")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class UploadedFile(NamedTuple):
    data: bytes
    encoding: str | None = None
    # With no `encoding`, the file is Unicode or in one of these. The first is the likeliest.
    code_pages: tuple[str, ...] = ("cp1252",)
    sheet: str | None = None
    language: str = "en"  # A workbook shows "true" and "false" in it.


class Decoded(NamedTuple):
    text: str  # Every kind of line ending in it is a newline.
    encoding: str


def decode(file: UploadedFile) -> Decoded:
    if file.data.startswith(_DOCUMENTS):
        raise InvalidFile("not_text")
    encoding = file.encoding or _detected(file)
    try:
        text = file.data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = len((file.data[: error.start] + b".").splitlines())
        raise InvalidFile("wrong_encoding", encoding=encoding, line=line) from None
    except (LookupError, ValueError):
        raise InvalidRequest("unknown_encoding", "encoding", name=excerpt(encoding)) from None
    if odd := _NOT_TEXT.search(text):
        raise InvalidFile("not_text", line=text.count("\n", 0, odd.start()) + 1)
    # Files joined end to end have a BOM in the middle, and DOS ends one with Ctrl-Z.
    return Decoded(text.replace("\ufeff", "").rstrip("\x1a"), encoding)


def numbered_lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    """Yields the lines that aren't blank, with their numbers, splitting a piece at a time."""
    for piece in pieces(text):
        for number, line in enumerate([] if piece.isspace() else piece.split("\n"), first):
            if line and not line.isspace():
                yield number, line
        first += piece.count("\n")


def _detected(file: UploadedFile) -> str:
    import chardet  # It takes a while to import, and most processes never read a file.

    guess = chardet.detect(
        file.data,
        max_bytes=len(file.data) + 1,
        include_encodings=(*_UNICODE, *file.code_pages),
        no_match_encoding=file.code_pages[0],
        compat_names=False,
    )
    return (guess["encoding"] or "ascii").replace("ascii", "utf-8")
