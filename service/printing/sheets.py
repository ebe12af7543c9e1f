"""Lays out one board on paper: as a puzzle, as a page of answers, or as a small answer key."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property, partial
from math import ceil

from service.errors import InvalidRequest
from service.printing.blanks import message_blanks, writing_lines
from service.printing.design import Design
from service.printing.listing import (
    BOLD_WIDTH,
    ListColumns,
    Listing,
    answers_of,
    centred,
    has_clues,
    items_of,
)
from service.printing.marks import INK, Frame, Lines, Mark, Measure, Page, Text, mirrored, width_of
from service.printing.pages import Pages
from service.printing.panels import Panel, Plan
from service.printing.wording import phrases_for
from service.solver.boards.board import Board

_TITLE_SIZE, _KEY_TITLE_SIZE, _NOTE_SIZE = 24, 20, 11
_GAP = 12


class Sheet:
    """Everything is laid out from the left, and then mirrored if the board reads from the right."""

    def __init__(self, board: Board, number: int | None, design: Design, measure: Measure) -> None:
        self.board, self.number = board, number
        self.phrases = phrases_for(board, design.wording)
        self.words_that_fit: int | None = None  # It is set if the list goes on to another page.
        self._title = ". ".join(map(str, filter(None, (number, self.phrases["title"]))))
        self._measure = measure
        self._look = design.look
        self._page_number = 0

    def with_side(self, side: int) -> "Sheet":
        """Gives a stand-in with a square grid, which can be planned but not drawn."""
        other = copy(self)
        other.board = self.board._replace(grid=self.board.grid._replace(height=side, width=side))
        return other

    def puzzle(self, design: Design, frame: Frame, *, with_instructions: bool) -> Panel:
        heading = partial(self._puzzle_heading, design, with_instructions)
        return Panel(self.board, design, self._measure, frame, heading, self._listing)

    def key(self, design: Design, frame: Frame, *, is_small: bool) -> Panel:
        heading = partial(self._key_heading, design, is_small)
        listing, paths = self._answers, [word.path for word in self.board.words]
        return Panel(
            self.board, design, self._measure, frame, heading, listing, paths, is_small=is_small
        )

    def puzzle_pages(
        self, panel: Panel, plan: Plan, pages: Pages, *, instructions_below: bool
    ) -> Iterator[Page]:
        if not panel.has_room(plan) and pages.ends_a_spread:
            yield pages.finish([])  # A blank page lets the grid face the rest of its list.
        self._page_number = pages.number
        marks: list[Mark] = []
        frame, rest = panel.draw(plan, pages.frame, marks)
        if instructions_below:
            frame = self.instructions(panel.design, frame.below(_GAP), marks)
        if not self.board.words:
            marks.append(writing_lines(frame))
        if rest:
            self.words_that_fit = max(len(self._listing.items) - len(rest.waiting), 0)
        yield from self._flowing_on(marks, rest, self._title, panel.design, pages)

    def key_pages(self, panel: Panel, plan: Plan, pages: Pages) -> Iterator[Page]:
        marks: list[Mark] = []
        _, rest = panel.draw(plan, pages.frame, marks)
        title = " · ".join(filter(None, (self._title, self.phrases["answers"])))
        return self._flowing_on(marks, rest, title, panel.design, pages)

    def small_key(self, panel: Panel, plan: Plan, frame: Frame) -> list[Mark]:
        marks: list[Mark] = []
        panel.draw(plan, frame, marks)
        return self.in_reading_direction(marks, frame)

    def has_room_for_instructions(self, panel: Panel, plan: Plan) -> bool:
        """Says whether they fit under its list."""
        grid_height = plan.cell * self.board.grid.height
        used = plan.top + grid_height + max(panel.list_height(plan.style), panel.gap) + _GAP
        return self.instructions(panel.design, panel.frame.below(used), []).height >= 0

    def instructions(
        self, design: Design, frame: Frame, marks: list[Mark], label: str = ""
    ) -> Frame:
        if not (text := self.phrases["instructions"]):
            return frame
        size = max(_NOTE_SIZE, design.sizes.smallest)
        return centred(f"{label} {text}", size, frame, self._measure, marks)

    def in_reading_direction(self, marks: list[Mark], frame: Frame) -> list[Mark]:
        return mirrored(marks, frame) if self.board.right_to_left else marks

    @cached_property
    def _listing(self) -> Listing:
        return Listing(items_of(self.board, self._look), self._measure)

    @cached_property
    def _answers(self) -> Listing:
        hides_words = has_clues(self.board) or self._look.listed == "clues"
        return Listing(answers_of(self.board) if hides_words else [], self._measure)

    def _flowing_on(
        self, marks: list[Mark], rest: ListColumns | None, title: str, design: Design, pages: Pages
    ) -> Iterator[Page]:
        """Yields the page of `marks`, and as many more as the rest of the list takes."""
        yield pages.finish(self.in_reading_direction(marks, pages.frame))
        part = 1
        while rest and rest.waiting:
            marks, part = [], part + 1
            frame = self._heading(f"{title} ({part})", _KEY_TITLE_SIZE, design, pages.frame, marks)
            if not (lines := list(rest.pour(frame.below(_GAP)))):  # The heading left no room.
                marks, lines = [], list(rest.pour(pages.frame))
            yield pages.finish(self.in_reading_direction([*marks, *lines], pages.frame))

    def _puzzle_heading(
        self, design: Design, with_instructions: bool, frame: Frame, marks: list[Mark]
    ) -> Frame:
        size = max(_NOTE_SIZE, design.sizes.smallest)
        frame = self._heading(self._title, _TITLE_SIZE, design, frame, marks)
        if design.style == "worksheet":
            frame = self._name_and_date(size, frame, marks)
        if with_instructions:
            frame = self.instructions(design, frame, marks)
        return message_blanks(self.board, size, frame, marks).below(_GAP)

    def _heading(
        self, title: str, size: float, design: Design, frame: Frame, marks: list[Mark]
    ) -> Frame:
        fitting = frame.width / (width_of(title, self._measure) * BOLD_WIDTH + 0.1)
        size = max(min(size, fitting), size * 0.6, design.sizes.smallest)
        return centred(title, size, frame, self._measure, marks, bold=True)

    def _key_heading(
        self, design: Design, is_small: bool, frame: Frame, marks: list[Mark]
    ) -> Frame:
        size, is_a_book = _NOTE_SIZE if is_small else _KEY_TITLE_SIZE, design.style == "book"
        # A book's page of small keys has the word for answers once, at its top.
        parts = [self._title, "" if is_small and is_a_book else self.phrases["answers"]]
        if is_a_book:
            parts.append(f"{self.phrases['page']} {self._page_number}".strip())
        frame = self._heading(" · ".join(filter(None, parts)), size, design, frame, marks)
        if message := self.board.message:
            small = max(size * 0.7, design.sizes.smallest)
            frame = centred(f"«{message.text}»", small, frame, self._measure, marks)
        return frame.below(size / 2)

    def _name_and_date(self, size: float, frame: Frame, marks: list[Mark]) -> Frame:
        y = frame.y + 15 + size
        for name, start, end in (("name", 0, 0.6), ("date", 0.65, 1)):
            if not (label := self.phrases[name].rstrip(": ")):
                continue
            left, right = frame.x + start * frame.width, frame.x + end * frame.width
            width = width_of(f"{label}: ", self._measure)
            fitting = min(size, (right - left) / width)
            line = (left + fitting * width, y + 1), (right, y + 1)
            marks += [Text(left, y, f"{label}:", fitting), Lines([line], INK, 0.6)]
        return frame.below(27 + size)


def too_large(panel: Panel) -> InvalidRequest:
    (height, width, _), cell = panel.board.grid, panel.least_cell
    frame, (page_width, page_height) = panel.frame.below(panel.top), panel.design.page_size
    needed = (
        page_width + max(width * cell - frame.width, 0),
        page_height + max(height * cell - frame.height, 0),
    )
    page_size = "x".join(f"{ceil(points / 7.2 - 0.001) / 10:g}" for points in needed)
    return InvalidRequest(
        "grid_too_large_for_large_print" if panel.design.large_print else "grid_too_large_for_page",
        height=height,
        width=width,
        most_height=max(int(frame.height // cell), 0),
        most_width=int(frame.width // cell),
        page_size=f"{page_size}in",
    )
