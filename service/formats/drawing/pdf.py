"""Writes pages as a PDF, with real text in an embedded font. Import it only when it is needed."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from io import BytesIO
from threading import Lock
from typing import Any

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from service.errors import InvalidRequest
from service.formats.drawing.marks import INK, Band, Box, Lines, Mark, Page, Point, Text

_ROUND = 1
_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


def _font(name: str) -> TTFont:
    font = TTFont(name, BytesIO((files("service") / "data" / "fonts" / f"{name}.ttf").read_bytes()))
    registerFont(font)
    return font


_REGULAR, _BOLD = _font("NotoSans-Regular"), _font("NotoSans-Bold")
_CHARACTERS = frozenset(map(chr, _REGULAR.face.charToGlyph.keys() & _BOLD.face.charToGlyph.keys()))
_embedding = Lock()  # A font is read through one file position, which documents share.


def measure(text: str) -> float:
    return _REGULAR.stringWidth(text, 1)


def write_pdf(pages: Iterable[Page], title: str, language: str) -> bytes:
    """Takes the pages one at a time, so only their text is kept."""
    output = BytesIO()
    first_font: dict[str, Any] = {
        "initialFontName": _REGULAR.fontName
    }  # Not Helvetica, unembedded.
    canvas = Canvas(output, lang=language, invariant=1, **first_font)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Letter Soup")
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        for mark in page.marks:
            _draw(canvas, mark, page.height)
        _write(canvas, [mark for mark in page.marks if isinstance(mark, Text)], page.height)
        canvas.showPage()
    with _embedding:
        canvas.save()
    return output.getvalue()


def _draw(canvas: Canvas, mark: Mark, top: float) -> None:
    match mark:
        case Box(x, y, width, height, fill, radius):
            canvas.setFillColor(fill)
            canvas.roundRect(x, top - y - height, width, height, radius, stroke=0, fill=1)
        case Lines(runs, colour, width) if runs:
            canvas.setStrokeColor(colour, alpha=1)
            _stroke(canvas, runs, width, top)
        case Band(points, colour, width):
            canvas.setStrokeColor(colour, alpha=0.5)
            _stroke(canvas, [points], width, top)


def _stroke(canvas: Canvas, runs: Sequence[Sequence[Point]], width: float, top: float) -> None:
    path = canvas.beginPath()
    for (x, y), *rest in runs:
        path.moveTo(x, top - y)
        for x, y in rest:
            path.lineTo(x, top - y)
    canvas.setLineWidth(width)
    canvas.drawPath(path)


def _write(canvas: Canvas, texts: Iterable[Text], top: float) -> None:
    """All in one text object, which is far quicker than one for each letter."""
    block, style = canvas.beginText(), None
    block.setFillColor(INK)
    for x, y, text, size, anchor, bold in texts:
        if not _CHARACTERS.issuperset(text):
            lacking = next(character for character in text if character not in _CHARACTERS)
            raise InvalidRequest(
                f"The PDF's font has no {lacking!r} (U+{ord(lacking):04X}). "
                "Get the board as SVG from /boards/{id}/image, which uses the viewer's fonts."
            )
        font = _BOLD if bold else _REGULAR
        if style != (bold, size):
            style = bold, size
            block.setFont(font.fontName, size)
        block.setTextOrigin(
            x - font.stringWidth(text, size) * _SHARE_BEFORE_ANCHOR[anchor], top - y
        )
        block.textLine(text)
    canvas.drawText(block)
