"""Puts sheets together: first every puzzle, and then the answer keys."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from service.errors import Fault, InField, InvalidRequest
from service.printing.design import Design
from service.printing.listing import centred
from service.printing.marks import Frame, Mark, Measure, Page
from service.printing.pages import Pages
from service.printing.sheets import Sheet

_GAP = 18
_HEADING_SIZE = 16
# These are the rows and columns of keys on an upright page, by the number of keys.
_KEY_LAYOUTS = {6: (3, 2), 4: (2, 2), 2: (2, 1)}


class Book:
    def __init__(self, sheets: Sequence[Sheet], design: Design, measure: Measure) -> None:
        self._sheets, self._design, self._measure = sheets, design, measure
        self._faults: list[Fault] = []

    def lay_out(self, pages: Pages) -> Iterator[Page]:
        """A refusal names every board that can't be printed."""
        for sheet in self._sheets:
            with self._noting_faults(sheet):
                yield from sheet.puzzle(pages)
        if self._design.with_keys and not self._faults:
            yield from self._keys(pages)
        if self._faults:
            raise InvalidRequest.of(self._faults)

    def _keys(self, pages: Pages) -> Iterator[Page]:
        """Puts as many keys on each page as were asked for, or fewer if they can't then be read."""
        waiting = [sheet for sheet in self._sheets if sheet.board.words]
        counts = [count for count in _KEY_LAYOUTS if count <= self._design.keys_per_page]
        while waiting:
            for count in counts:
                if marks := self._small_keys(waiting[:count], count, pages):
                    yield pages.finish(marks)
                    del waiting[:count]
                    break
            else:
                with self._noting_faults(sheet := waiting.pop(0)):
                    yield from sheet.whole_page_key(pages)

    def _small_keys(self, sheets: Sequence[Sheet], count: int, pages: Pages) -> list[Mark] | None:
        marks: list[Mark] = []
        frame = pages.frame
        if self._design.style == "book":
            heading = sheets[0].phrases["answers"]
            frame = centred(heading, _HEADING_SIZE, frame, self._measure, marks, bold=True).below(6)
        for sheet, place in zip(sheets, _places(frame, count, pages.right_to_left), strict=False):
            try:
                key = sheet.small_key(place)
            except InvalidRequest:  # It is refused again on a page of its own, and noted there.
                return None
            if key is None:
                return None
            marks += key
        return marks

    @contextmanager
    def _noting_faults(self, sheet: Sheet) -> Iterator[None]:
        try:
            with InField("boards", self._sheets.index(sheet)):
                yield
        except InvalidRequest as refusal:
            self._faults += refusal.faults


def _places(frame: Frame, count: int, right_to_left: bool) -> Iterator[Frame]:
    rows, columns = _KEY_LAYOUTS[count][:: 1 if frame.height >= frame.width else -1]
    width = (frame.width + _GAP) / columns - _GAP
    height = (frame.height + _GAP) / rows - _GAP
    for row in range(rows):
        for column in range(columns)[:: -1 if right_to_left else 1]:
            x, y = frame.x + column * (width + _GAP), frame.y + row * (height + _GAP)
            yield Frame(x, y, width, height)
