"""Writes pages as a PDF, with real text in embedded fonts. It is slow to import, so import late.

ReportLab makes the file and embeds the fonts. The operators that draw a page are written here,
because its own drawing methods take several times as long.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from io import BytesIO
from math import atan2, cos, dist, sin
from typing import Any, NamedTuple

from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from service.printing.fonts import fonts_with
from service.printing.lettering import Lettering
from service.printing.marks import Box, Lines, Loop, Page, Point, Text, Tiles
from service.printing.shaping import Shaper

rl_config.useA85 = 0  # Encoding the pages as ASCII is slow, and makes the file larger.

_ROUND = 1
# A canvas must start with some font. The default is Helvetica, which would not be embedded.
_FIRST_FONT = fonts_with(None).usual(bold=False).embeddable
registerFont(_FIRST_FONT)


class About(NamedTuple):
    title: str
    language: str
    right_to_left: bool = False


def write_pdf(pages: Iterable[Page], about: About, shaper: Shaper) -> bytes:
    """Draws one page at a time, so that a book's marks are never all in memory."""
    output = BytesIO()
    first_font: dict[str, Any] = {"initialFontName": _FIRST_FONT.fontName}
    canvas = Canvas(output, lang=about.language, invariant=1, **first_font)
    canvas.setTitle(about.title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Letter Soup")
    if about.right_to_left:
        canvas.setViewerPreference("Direction", "R2L")
    pen = _Pen(canvas, Lettering(canvas._doc, shaper))  # type: ignore[attr-defined]
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        pen.draw(page)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


class _Pen:
    """Draws pages. A PDF measures up from the bottom, so each y is taken from `top`."""

    def __init__(self, canvas: Canvas, lettering: Lettering) -> None:
        self._canvas, self._lettering, self._top = canvas, lettering, 0.0

    def draw(self, page: Page) -> None:
        """Draws the text last, so that it lies over the shapes."""
        self._top = page.height
        texts: list[str] = []
        for mark in page.marks:
            match mark:
                case Text():
                    x, operators = self._lettering.write(mark)
                    texts.append(f"1 0 0 1 {x:.2f} {self._top - mark.y:.2f} Tm {operators}")
                case Loop():
                    self._loop(mark)
                case Box():
                    self._fill(mark)
                case Lines() if mark.runs:
                    self._stroke(mark)
                case Tiles():
                    texts += self._rows(mark)
        self._canvas.addLiteral("\n".join(["BT", "0 g", *texts, "ET"]))

    def _fill(self, box: Box) -> None:
        """Rounds the corners by drawing a thick line around a smaller box."""
        x, y, width, height, colour, radius = box
        x, y = x + radius, self._top - y - radius
        width, height = width - 2 * radius, height - 2 * radius
        self._canvas.addLiteral(
            f"{_rgb(colour)} rg {_rgb(colour)} RG {2 * radius:.2f} w "
            f"{x:.2f} {y:.2f} {width:.2f} {-height:.2f} re {'B' if radius else 'f'}"
        )

    def _loop(self, loop: Loop) -> None:
        """Draws a loop of radius 1 that runs east, under a matrix that turns and scales it."""
        (x, y), end, radius, colour, width = loop
        angle, length = atan2(y - end[1], end[0] - x), dist((x, y), end) / radius
        across, up = radius * cos(angle), radius * sin(angle)
        side, bend, tip = f"{length:.2f}", f"{length + 0.55:.2f}", f"{length + 1:.2f}"
        self._canvas.addLiteral(
            f"q {across:.3f} {up:.3f} {-up:.3f} {across:.3f} {x:.2f} {self._top - y:.2f} cm "
            f"{_rgb(colour)} RG {width / radius:.5f} w "
            "0 1 m -.55 1 -1 .55 -1 0 c -1 -.55 -.55 -1 0 -1 c "
            f"{side} -1 l {bend} -1 {tip} -.55 {tip} 0 c {tip} .55 {bend} 1 {side} 1 c s Q"
        )

    def _stroke(self, lines: Lines) -> None:
        runs, colour, width = lines
        self._canvas.addLiteral(f"{_rgb(colour)} RG {width:.2f} w {self._path(runs)} S")

    def _path(self, runs: Sequence[Sequence[Point]]) -> str:
        moves = [
            f"{x:.2f} {self._top - y:.2f} {'l' if at else 'm'}"
            for run in runs
            for at, (x, y) in enumerate(run)
        ]
        return " ".join(moves)

    def _rows(self, tiles: Tiles) -> Iterator[str]:
        """Uses only relative moves within a row, so each tile's operators are built just once."""
        x, y, pitch, rows, faces = tiles
        blank, written = f"{pitch:.3f} 0 Td ", {}
        for tile, face in faces.items():
            across, operators = self._lettering.write(face)
            written[tile] = (
                f"{across:.3f} {-face.y:.3f} Td {operators} {pitch - across:.3f} {face.y:.3f} Td "
            )
        for at, row in enumerate(rows):
            yield f"1 0 0 1 {x:.2f} {self._top - y - at * pitch:.2f} Tm"
            yield "".join([written.get(tile, blank) for tile in row])


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(colour.removeprefix("#")))
