"""Turns an uploaded file into lines of text. Every file format starts here."""

import codecs
import re
from collections.abc import Iterator

from service.errors import InvalidFile
from service.solver.words.index import pieces

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b", b"\x89PNG")
# An accented letter in UTF-8. Read as Windows-1252 it is Ã and a sign, which no word has.
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_CURE = "Save it as plain text or CSV, in UTF-8."


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with every line end made a newline."""
    if data.startswith(_DOCUMENTS):
        raise InvalidFile(f"This is a workbook, document, picture or archive, not text. {_CURE}")
    marked = next((name for bom, name in _BOMS if data.startswith(bom)), None)
    encoding = marked or _unmarked_utf16(data) or "utf-8"
    try:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            if marked or encoding != "utf-8" or _UTF8_LETTER.search(data):
                raise
            text = data.decode("cp1252")
    except UnicodeDecodeError as error:
        before = _with_newlines(data[: error.start].decode(encoding, "replace"))
        raise InvalidFile(
            f"The file is damaged here, or mixes text encodings. {_CURE}", before.count("\n") + 1
        ) from None
    # Files joined end to end have a BOM in the middle, and DOS ends one with Ctrl-Z.
    text = _with_newlines(text).replace("\ufeff", "").rstrip("\x1a")
    if "\0" in text:
        raise InvalidFile(
            f"The file is not text. {_CURE}", text.count("\n", 0, text.find("\0")) + 1
        )
    # Text copied from Markdown comes with its fence. The lines stay, so that numbers hold.
    return _FENCE.sub("", text) if _FENCE.search(text, 0, 1000) else text


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that aren't blank, with their numbers. Only a few are in memory at a time."""
    first = 1
    for piece in pieces(text):
        lines = piece.split("\n")
        for number, line in enumerate(lines, first):
            if line and not line.isspace():
                yield number, line
        first += len(lines) - 1


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unmarked_utf16(data: bytes) -> str | None:
    """Without a BOM, UTF-16 shows by the zero halves of its spaces, line ends and Latin letters."""
    sample = data[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if len(data) % 2 or abs(even - odd) <= len(sample) // 64:
        return None
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    # Not a file of single bytes with a stray zero in it.
    return encoding if b"\n" not in sample or "\n".encode(encoding) in sample else None
