"""The marks that a drawing is made of. Lengths are in points, from the top left."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

Point = tuple[float, float]
Measure = Callable[[str], Iterable[float]]  # It gives each character's width, in ems.
Anchor = Literal["left", "middle", "right"]

INK = "#1f2933"
OPPOSITE: dict[Anchor, Anchor] = {"left": "right", "middle": "middle", "right": "left"}


class Text(NamedTuple):
    x: float
    y: float  # This is the baseline.
    text: str
    size: float
    anchor: Anchor = "left"
    bold: bool = False
    is_mirrored: bool = False  # This is true on a page that reads from the right.


class Tiles(NamedTuple):
    """A grid's letters. They are one mark because a book has hundreds of thousands of them."""

    x: float  # `x` and `y` are the centre of the first tile.
    y: float
    pitch: float
    rows: Sequence[Sequence[str]]
    faces: Mapping[str, Text]  # Each is placed from its tile's centre. Other tiles are blank.


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    radius: float = 0


class Lines(NamedTuple):
    """Each run of points is drawn with round ends and corners."""

    runs: Sequence[Sequence[Point]]
    colour: str
    width: float


class Band(NamedTuple):
    """A translucent line. It is for screens only, because presses refuse transparency."""

    points: Sequence[Point]
    colour: str
    width: float


class Loop(NamedTuple):
    """An outline around a straight run, at a distance of `radius`."""

    start: Point
    end: Point
    radius: float
    colour: str
    width: float


Mark = Text | Tiles | Box | Lines | Band | Loop


class Page(NamedTuple):
    width: float
    height: float
    marks: Sequence[Mark]


class Frame(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def below(self, height: float) -> "Frame":
        return Frame(self.x, self.y + height, self.width, self.height - height)


def width_of(text: str, measure: Measure) -> float:
    return sum(measure(text))


def mirrored(marks: Iterable[Mark], frame: Frame) -> list[Mark]:
    """Swaps left and right within the frame, for a script that reads from the right."""
    axis = 2 * frame.x + frame.width

    def across(points: Iterable[Point]) -> list[Point]:
        return [(axis - x, y) for x, y in points]

    def mirror(mark: Mark) -> Mark:
        match mark:
            case Text(x=x, anchor=anchor):
                return mark._replace(x=axis - x, anchor=OPPOSITE[anchor], is_mirrored=True)
            case Tiles(x=x, pitch=pitch, rows=rows):
                last = x + (len(rows[0]) - 1) * pitch
                return mark._replace(x=axis - last, rows=[row[::-1] for row in rows])
            case Box(x=x, width=width):
                return mark._replace(x=axis - x - width)
            case Lines(runs=runs):
                return mark._replace(runs=list(map(across, runs)))
            case Band(points=points):
                return mark._replace(points=across(points))
            case Loop():
                start, end = across([mark.start, mark.end])
                return mark._replace(start=start, end=end)

    return list(map(mirror, marks))
