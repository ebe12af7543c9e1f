"""Lays out one board on paper: as a puzzle, as a page of answers, or as a small answer key."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from math import ceil

from service.errors import InvalidRequest
from service.printing.blanks import message_blanks, writing_lines
from service.printing.design import Design
from service.printing.grid import PlacedGrid, smallest_cell
from service.printing.listing import (
    BOLD_WIDTH,
    Item,
    ListColumns,
    Listing,
    answers_of,
    centred,
    has_clues,
    items_of,
)
from service.printing.marks import (
    INK,
    Frame,
    Lines,
    Mark,
    Measure,
    Page,
    Text,
    mirrored,
    width_of,
)
from service.printing.pages import Pages
from service.printing.wording import phrases_for
from service.solver.boards.board import Board
from service.solver.boards.grid import Path

_GAP = 18
_MIN_CELL = 9  # A cell of this size has letters of 5.4 points.
_MIN_CELL_ABOVE_LIST = 11
_MIN_KEY_CELL = 6
_TITLE_SIZE, _KEY_TITLE_SIZE, _NOTE_SIZE = 24, 20, 11


class Sheet:
    """Everything is laid out from the left, and then mirrored if the board reads from the right."""

    def __init__(self, board: Board, number: int | None, design: Design, measure: Measure) -> None:
        self.board = board
        self.phrases = phrases_for(board, design.wording)
        self._title = ". ".join(map(str, filter(None, (number, self.phrases["title"]))))
        self._design, self._measure = design, measure
        self._page_number = 0

    def with_its_key(self, pages: Pages) -> Iterator[Page]:
        yield from self.puzzle(pages)
        if self._design.with_keys and self.board.words:
            yield from self.whole_page_key(pages)

    def puzzle(self, pages: Pages) -> Iterator[Page]:
        marks, columns = self._puzzle_page(pages)
        if columns.waiting and pages.ends_a_spread:
            yield pages.finish([])  # A blank page lets the grid face the rest of its list.
            marks, columns = self._puzzle_page(pages)
        self._page_number = pages.number
        yield from self._flowing_on(marks, columns, pages)

    def whole_page_key(self, pages: Pages) -> Iterator[Page]:
        marks: list[Mark] = []
        frame = self._key_heading(self.phrases["answers"], _KEY_TITLE_SIZE, pages.frame, marks)
        columns = self._fill(self._answers, self._paths, pages, frame, marks)
        return self._flowing_on(marks, columns, pages)

    def small_key(self, frame: Frame) -> list[Mark] | None:
        """Returns None if the key would be too small to read in the frame."""
        sizes = self._design.sizes.lists_in_keys
        # A book has this word once, at the top of the page.
        answers = "" if self._design.style == "book" else self.phrases["answers"]
        marks: list[Mark] = []
        frame = self._key_heading(answers, _NOTE_SIZE, frame, marks)
        least = max(_MIN_KEY_CELL, self._legible_cell)
        if frame.width / self.board.grid.width < least:
            return None
        cell, columns = self._fitted(self._answers, frame, sizes)
        if cell < least:
            return None
        frame = self._grid(self._paths, cell, frame, marks).below(sizes[0])
        return self._in_reading_direction([*marks, *columns.pour(frame)], frame)

    @cached_property
    def _legible_cell(self) -> float:
        lower_case, smallest = self._design.look.lower_case, self._design.sizes.smallest
        return smallest_cell(self.board, lower_case, self._measure, smallest)

    @property
    def _answers(self) -> list[Item]:
        hides_words = has_clues(self.board) or self._design.look.listed == "clues"
        return answers_of(self.board) if hides_words else []

    @property
    def _paths(self) -> list[Path]:
        return [word.path for word in self.board.words]

    def _at_least(self, size: float) -> float:
        return max(size, self._design.sizes.smallest)

    def _in_reading_direction(self, marks: list[Mark], frame: Frame) -> list[Mark]:
        return mirrored(marks, frame) if self.board.right_to_left else marks

    def _puzzle_page(self, pages: Pages) -> tuple[list[Mark], ListColumns]:
        size = self._at_least(_NOTE_SIZE)
        marks: list[Mark] = []
        frame = self._heading(self._title, _TITLE_SIZE, pages.frame, marks)
        if self._design.style == "worksheet":
            frame = self._name_and_date(size, frame, marks)
        if instructions := self.phrases["instructions"]:
            frame = centred(instructions, size, frame, self._measure, marks)
        frame = message_blanks(self.board, size, frame, marks).below(12)
        items = items_of(self.board, *self._design.look)
        return marks, self._fill(items, (), pages, frame, marks)

    def _flowing_on(self, marks: list[Mark], columns: ListColumns, pages: Pages) -> Iterator[Page]:
        """Yields the page of `marks`, and as many more as the rest of the list takes."""
        yield pages.finish(self._in_reading_direction(marks, pages.frame))
        while columns.waiting:
            yield pages.finish(
                self._in_reading_direction(list(columns.pour(pages.frame)), pages.frame)
            )

    def _heading(self, title: str, size: float, frame: Frame, marks: list[Mark]) -> Frame:
        fitting = frame.width / (width_of(title, self._measure) * BOLD_WIDTH + 0.1)
        size = self._at_least(max(min(size, fitting), size * 0.6))
        return centred(title, size, frame, self._measure, marks, bold=True)

    def _key_heading(self, answers: str, size: float, frame: Frame, marks: list[Mark]) -> Frame:
        parts = [self._title, answers]
        if self._design.style == "book":
            parts.append(f"{self.phrases['page']} {self._page_number}".strip())
        frame = self._heading(" · ".join(filter(None, parts)), size, frame, marks)
        if message := self.board.message:
            small = self._at_least(size * 0.7)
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

    def _fitted(
        self, items: Sequence[Item], frame: Frame, sizes: Sequence[int], page_height: float = 0
    ) -> tuple[float, ListColumns]:
        """Returns a cell size and the list, in the largest type that leaves room for the grid."""
        height, width, _ = self.board.grid
        widest = min(frame.width / width, 90 if self.board.is_dice else 64)
        listing = Listing(items, self._measure)

        @cache
        def set_in(size: int) -> tuple[float, ListColumns]:
            columns = ListColumns(listing, frame.width, size, page_height or frame.height)
            room = frame.height - (columns.height + max(2 * size, _GAP)) * bool(items)
            return min(widest, room / height), columns

        def leaves_room(size: int) -> bool:
            return set_in(size)[0] >= min(widest, max(2 * size, self._legible_cell))

        # The smallest type is tried first, so that a list of many pages is wrapped only once.
        if not leaves_room(min(sizes)):
            return set_in(min(sizes))
        return set_in(next(filter(leaves_room, sizes)))

    def _fill(
        self,
        items: Sequence[Item],
        paths: Sequence[Path],
        pages: Pages,
        frame: Frame,
        marks: list[Mark],
    ) -> ListColumns:
        """Adds the grid to `marks`, and as much of its list as fits. Returns the rest of it."""
        height, width, _ = self.board.grid
        least = max(_MIN_CELL, self._legible_cell)
        largest = min(frame.width / width, frame.height / height)
        if largest < least:
            raise self._too_large(frame, least)
        cell, columns = self._fitted(items, frame, self._design.sizes.lists, pages.frame.height)
        if cell < max(_MIN_CELL_ABOVE_LIST, least):
            cell = min(largest, max(24, least))
        frame = self._grid(paths, cell, frame, marks).below(_GAP)
        if not self.board.words:
            marks.append(writing_lines(frame))
        marks += columns.pour(frame)
        return columns

    def _grid(self, paths: Sequence[Path], cell: float, frame: Frame, marks: list[Mark]) -> Frame:
        height, width, _ = self.board.grid
        rim = cell / 8 if self.board.is_dice else 0
        grid = PlacedGrid(
            self.board, frame.x + (frame.width - width * cell) / 2, frame.y + rim, cell
        )
        marks += [*grid.background(ruled=not paths), *grid.outlines(paths)]
        lower_case, smallest = self._design.look.lower_case, self._design.sizes.smallest
        marks += grid.letters(lower_case, self._measure, smallest)
        return frame.below(height * cell + rim)

    def _too_large(self, frame: Frame, cell: float) -> InvalidRequest:
        height, width, _ = self.board.grid
        page_width, page_height = self._design.page_size
        needed = (
            page_width + max(width * cell - frame.width, 0),
            page_height + max(height * cell - frame.height, 0),
        )
        page_size = "x".join(f"{ceil(points / 7.2 - 0.001) / 10:g}" for points in needed)
        return InvalidRequest(
            "grid_too_large_for_large_print"
            if self._design.large_print
            else "grid_too_large_for_page",
            height=height,
            width=width,
            most_height=max(int(frame.height // cell), 0),
            most_width=int(frame.width // cell),
            page_size=f"{page_size}in",
        )
