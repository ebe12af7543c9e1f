"""Turns an uploaded file into lines of text. Every file format starts here."""

import encodings.aliases
import re
from collections.abc import Iterator
from importlib.util import find_spec
from typing import NamedTuple

from service.errors import (
    InvalidFile,
    InvalidRequest,
    excerpt,
)
from service.solver.words.index import pieces

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b", b"\x89PNG")
_PYTHONS_OWN = re.compile(
    "aliases|charmap|idna|mbcs|oem|punycode|rot_13|undefined|.*_codec|.*_escape"
)
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)

# These patterns show up when text is decoded with the wrong code page.
_ACCENTED = re.compile("[À-ÖØ-öø-ž]")
_SIGN_IN_A_WORD = re.compile(r"(?<=[A-Za-z])[^\w\s\0-\x7f‘’´·\xad](?=[A-Za-z])")
_UTF8_LETTER = re.compile("Ã[\xa0-\xbf‘“‰]")
_SAMPLE_LENGTH = 20_000


class UploadedFile(NamedTuple):
    data: bytes
    encoding: str | None = None
    code_page: str = "cp1252"  # It is used if the file has no `encoding` and is not Unicode.
    sheet: str | None = None


def decode(file: UploadedFile) -> str:
    """Returns the file's text, with every kind of line ending turned into a newline."""
    if file.data.startswith(_DOCUMENTS):
        raise InvalidFile("not_text")
    encoding = _codec_named(file.encoding) if file.encoding else _detected(file)
    try:
        text = _with_newlines(file.data.decode(encoding))
    except UnicodeDecodeError as error:
        before = _with_newlines(file.data[: error.start].decode(encoding, "replace"))
        raise InvalidFile(
            "wrong_encoding",
            encoding=encoding,
            line=before.count("\n") + 1,
        ) from None
    if not file.encoding and _is_garbled(text, encoding):
        raise InvalidFile("garbled_text", encoding=encoding)
    if odd := _NOT_TEXT.search(text):
        raise InvalidFile("not_text", line=text.count("\n", 0, odd.start()) + 1)
    # Files joined end to end have a BOM in the middle, and DOS ends one with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    # Text copied from Markdown may have a code fence. Blank it, so that line numbers stay right.
    return _FENCE.sub("", text) if _FENCE.search(text, 0, 1000) else text


def numbered_lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    """Yields the lines that aren't blank, with their numbers, splitting a piece at a time."""
    for piece in pieces(text):
        lines = piece.split("\n")
        for number, line in enumerate(lines, first):
            if line and not line.isspace():
                yield number, line
        first += len(lines) - 1


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _detected(file: UploadedFile) -> str:
    import chardet  # It takes a while to import, and most processes never read a file.

    guess = chardet.detect(
        file.data,
        max_bytes=len(file.data) + 1,
        include_encodings=(*_UNICODE, file.code_page),
        no_match_encoding=file.code_page,
        compat_names=False,
    )
    return guess["encoding"] or "utf-8"


def _codec_named(name: str) -> str:
    """Avoids `codecs.lookup`, which caches every wrong name and accepts codecs that aren't text."""
    plain = encodings.normalize_encoding(name.lower())
    codec = encodings.aliases.aliases.get(plain, plain)
    if (
        not codec.isidentifier()
        or _PYTHONS_OWN.fullmatch(codec)
        or not find_spec(f"encodings.{codec}")
    ):
        raise InvalidRequest("unknown_encoding", "encoding", name=excerpt(name))
    return codec


def _is_garbled(text: str, encoding: str) -> bool:
    """Notices nonsense, since no library can tell code pages apart from only a few words."""
    sample = text[:_SAMPLE_LENGTH]
    if encoding in _UNICODE:  # One stray zero byte can make a file look like UTF-16 with no lines.
        return (
            encoding.endswith(("-le", "-be"))
            and "\n" not in sample
            and b"\n" in sample.encode(encoding)
        )
    beyond_ascii = sum(not character.isascii() for character in sample)
    # A few words of Czech or Turkish can be half accented, but hardly more.
    mostly_accented = 3 * len(_ACCENTED.findall(sample)) > max(2 * sum(map(str.isalpha, sample)), 9)
    mostly_signs = 2 * len(_SIGN_IN_A_WORD.findall(sample)) > max(beyond_ascii, 2)
    return mostly_accented or mostly_signs or bool(_UTF8_LETTER.search(text))
