"""Reads back what was printed in a PDF."""

import io
from typing import NamedTuple

from pypdf import PdfReader


class Shaped(NamedTuple):
    text: str
    x: float
    y: float
    glyphs: list


def read(content):
    return PdfReader(io.BytesIO(content)).pages


def pages(response):
    assert response.headers["content-type"] == "application/pdf", response.text
    return read(response.content)


def sheet(api, board, **query):
    return pages(api.get(f"/boards/{board['id']}/sheet", params=query))


def book(api, boards, **fields):
    return pages(api.post("/sheets", json={"boards": [each["id"] for each in boards], **fields}))


def texts(page):
    """Returns each piece of text, with where it starts."""
    found = []
    page.extract_text(
        visitor_text=lambda text, _, at, *__: text.strip() and found.append((text.strip(), *at[4:]))
    )
    return found


def operands(page, operator):
    return [found for found, name in page.get_contents().operations if name == operator]


def type_sizes(page):
    """The canvas selects a font of its own before our text starts, and draws nothing with it."""
    operations = page.get_contents().operations
    sizes, size = set(), None
    for found, name in operations:
        if name == b"Tf":
            size = float(found[1])
        elif name in (b"Tj", b"TJ"):
            sizes.add(size)
    return sizes


def shaped(page):
    """Returns each piece of text that was shaped, as it was typed."""
    found, x, y = [], 0, 0
    for given, name in page.get_contents().operations:
        if name == b"Tm":
            x, y = given[4:]
        elif name == b"Td":
            x, y = x + given[0], y + given[1]
        elif name == b"BDC":
            found.append(Shaped(str(given[1]["/ActualText"]), x, y, []))
        elif name == b"TJ":
            found[-1].glyphs.append(given[0][1])
    return found


def fonts_of(page):
    return [font.get_object() for font in page["/Resources"]["/Font"].values()]
