"""Writes a page as an SVG that needs no script, style sheet or font of its own."""

from collections.abc import Iterable
from html import escape
from math import atan2, cos, pi, sin

from service.printing.bidi import reads_from_right
from service.printing.marks import (
    INK,
    OPPOSITE,
    Band,
    Box,
    Lines,
    Loop,
    Mark,
    Page,
    Point,
    Text,
    Tiles,
)

_FONT = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_ANCHORS = {"left": "start", "middle": "middle", "right": "end"}


def write_svg(page: Page, title: str, language: str) -> bytes:
    width, height = round(page.width), round(page.height)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" lang="{language}" font-family="{_FONT}" '
            f'fill="{INK}" stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            *map(_element, page.marks),
            "</svg>\n",
        ]
    ).encode()


def _element(mark: Mark) -> str:
    match mark:
        case Text(x, y, text, size, anchor, bold, is_mirrored):
            from_right = reads_from_right(text, is_mirrored)
            # An SVG's text starts at its right end when it reads from the right.
            side = _ANCHORS[OPPOSITE[anchor] if from_right else anchor]
            style = f'font-size="{size:.0f}" text-anchor="{side}"' + ' font-weight="bold"' * bold
            style += ' direction="rtl"' * from_right
            return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(text)}</text>'
        case Tiles(x, y, pitch, rows, faces):
            return "\n".join(
                _element(Text(x + col * pitch + face.x, y + row * pitch + face.y, *face[2:]))
                for row, tiles in enumerate(rows)
                for col, face in enumerate(map(faces.get, tiles))
                if face
            )
        case Box(x, y, width, height, fill, radius):
            place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}"'
            return f'<rect {place} fill="{fill}"/>'
        case Lines(runs, colour, width):
            moves = "".join(f"M{_points(run)}" for run in runs)
            return f'<path d="{moves}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'
        case Loop(start, end, radius, colour, width):
            return _element(Lines([_around(start, end, radius)], colour, width))
        case Band(points, colour, width):
            stroke = f'stroke="{colour}" stroke-opacity="0.5" stroke-width="{width:g}"'
            return f'<polyline points="{_points(points)}" fill="none" {stroke}/>'


def _around(start: Point, end: Point, radius: float) -> list[Point]:
    heading = atan2(end[1] - start[1], end[0] - start[0])
    points = [
        (x + radius * cos(angle), y + radius * sin(angle))
        for (x, y), facing in ((end, heading), (start, heading + pi))
        for angle in (facing + pi * (step / 10 - 0.5) for step in range(11))
    ]
    return [*points, points[0]]


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)
