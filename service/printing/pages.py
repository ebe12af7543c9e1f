"""Numbers the pages of a document, and gives each its margins and its foot.

A book follows Amazon KDP's rules for an interior without bleed, which other presses accept too.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from service.errors import InField
from service.printing.design import Design
from service.printing.listing import Paragraph, plain
from service.printing.marks import (
    INK,
    Box,
    Frame,
    Lines,
    Loop,
    Mark,
    Measure,
    Page,
    Text,
    width_of,
)

_INCH = 72
_WORKSHEET_MARGIN = 42
_BOOK_MARGIN = 0.5 * _INCH  # KDP asks for 0.25 inches.
# A book of up to this many pages needs an inside margin of this many inches.
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}
_WIDEST_GUTTER = 0.875  # It serves up to 828 pages, which is the most that KDP binds.
_SPARE_GUTTER = 0.25 * _INCH  # A pencil needs more room beside the spine than an eye does.
_THINNEST_LINE = 0.75
_FOOT_SIZE = 9


def least_gutter(page_count: int) -> float:
    fitting = (inches for most, inches in _GUTTERS.items() if page_count <= most)
    return next(fitting, _WIDEST_GUTTER) * _INCH


class Pages:
    def __init__(
        self,
        design: Design,
        measure: Measure,
        expected_count: int,
        *,
        numbered: bool,
        right_to_left: bool,
    ) -> None:
        self.number = design.first_page  # This is the page being laid out.
        self.right_to_left = right_to_left
        self.gutter = least_gutter(self.number - 1 + expected_count) + _SPARE_GUTTER
        self._design, self._measure, self._numbered = design, measure, numbered
        self._foot_size = max(_FOOT_SIZE, design.sizes.smallest)
        with InField("title"):
            self._title = Paragraph(design.title or "", measure)

    @property
    def frame(self) -> Frame:
        width, height = self._design.page_size
        if self._design.style == "worksheet":
            side, bottom = _WORKSHEET_MARGIN, _WORKSHEET_MARGIN + self._foot_size - _FOOT_SIZE
            return Frame(side, side, width - 2 * side, height - side - bottom)
        left = self.gutter if self._is_right_hand else _BOOK_MARGIN
        height -= 2 * (_BOOK_MARGIN + self._foot_size)
        return Frame(left, _BOOK_MARGIN, width - self.gutter - _BOOK_MARGIN, height)

    def finish(self, marks: Sequence[Mark]) -> Page:
        """Returns the page, and turns to the next one."""
        if self._design.style == "book":
            marks = [*map(_for_press, marks), *self._book_foot()]
        elif self._numbered:
            marks = [*marks, self._worksheet_foot()]
        self.number += 1
        return Page(*self._design.page_size, marks)

    @property
    def ends_a_spread(self) -> bool:
        """Tells whether a reader must turn the leaf to see the next page of a book."""
        return self._design.style == "book" and self.number % 2 == 1

    @property
    def _is_right_hand(self) -> bool:
        """A book that reads from the right opens from the other end, so its pages swap sides."""
        return (self.number % 2 == 1) != self.right_to_left

    def _worksheet_foot(self) -> Text:
        (width, height), number = self._design.page_size, str(self.number)
        title, size = self._fitted_title(self.frame.width - self._width(f" · {number}"))
        text = f"{title} · {number}" if title else number
        y = height - _WORKSHEET_MARGIN / 2 - (size - _FOOT_SIZE) / 4
        return Text(width / 2, y, text, size, "middle", is_mirrored=self.right_to_left)

    def _book_foot(self) -> Iterator[Mark]:
        """Puts the number at the outer corner, and the title in the middle."""
        frame, number = self.frame, str(self.number)
        y = self._design.page_size[1] - _BOOK_MARGIN
        if self._is_right_hand:
            yield Text(frame.x + frame.width, y, number, self._foot_size, "right")
        else:
            yield Text(frame.x, y, number, self._foot_size)
        title, size = self._fitted_title(frame.width - 2 * self._width(f"{number}  "))
        if title:
            x = frame.x + frame.width / 2
            yield Text(x, y, title, size, "middle", is_mirrored=self.right_to_left)

    def _fitted_title(self, room: float) -> tuple[str, float]:
        """Makes a long title smaller, and then cuts it short."""
        smallest = max(self._design.sizes.smallest, 5)
        size = max(min(self._foot_size, room / (self._title.width + 1)), smallest)
        first, *rest = self._title.wrapped(room / size - 0.9)
        return plain(first + "…" * bool(rest)), size

    def _width(self, text: str) -> float:
        return width_of(text, self._measure) * self._foot_size


def _for_press(mark: Mark) -> Mark:
    """A press prints in one ink, and loses the thinnest lines."""
    match mark:
        case Lines() | Loop():
            return mark._replace(colour=_grey(mark.colour), width=max(mark.width, _THINNEST_LINE))
        case Box():
            return mark._replace(fill=_grey(mark.fill))
        case _:
            return mark


@cache
def _grey(colour: str) -> str:
    level = 0 if colour == INK else sum(bytes.fromhex(colour.removeprefix("#"))) // 3
    return "#" + f"{255 if level > 229 else level:02x}" * 3  # A tint under 10% prints unevenly.
