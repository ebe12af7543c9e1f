"""Fits a heading, a grid and a list into a frame. Grids of one size get one size and place."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from service.printing.design import Design
from service.printing.grid import PlacedGrid, letter_scales
from service.printing.listing import ListColumns, Listing, PackedColumns
from service.printing.marks import Frame, Mark, Measure
from service.solver.boards.board import Board
from service.solver.boards.grid import Path

# It adds its marks at the top of a frame, and returns the frame that is left.
Heading = Callable[[Frame, list[Mark]], Frame]

_MIN_CELL, _MIN_KEY_CELL = 9, 6  # A cell of 9 points has letters of 5.4.
_MIN_CELL_ABOVE_LIST = 11
_CELL_ABOVE_A_LONG_LIST = 24
_GAP = 18


class ListStyle(NamedTuple):
    size: int
    is_packed: bool = False


class Plan(NamedTuple):
    top: float  # The grid starts this far down its frame.
    cell: float
    style: ListStyle
    continued: int  # So many lists go on to another page.


class Panel:
    """A puzzle, a page of answers, or a small key that shares its page."""

    def __init__(
        self,
        board: Board,
        design: Design,
        measure: Measure,
        frame: Frame,
        heading: Heading,
        listing: Listing,
        paths: Sequence[Path] = (),
        *,
        is_small: bool = False,
    ) -> None:
        """It may be drawn in any frame of this one's size."""
        self.board, self.design, self.frame, self.listing = board, design, frame, listing
        self._measure, self._heading, self._paths = measure, heading, paths
        self._is_small = is_small
        sizes = design.sizes.lists_in_keys if is_small else design.sizes.lists
        self.styles = [*map(ListStyle, sizes), ListStyle(sizes[-1], is_packed=True)]
        self.gap = sizes[0] if is_small else _GAP
        self.top = heading(frame, []).y - frame.y
        self._list_heights: dict[ListStyle, float] = {}

    @cached_property
    def least_cell(self) -> float:
        """No smaller cell could be read."""
        smallest = self.design.sizes.smallest
        needed = smallest and smallest / min(self._scales(fill=True).values(), default=1)
        return max(needed, _MIN_KEY_CELL if self._is_small else _MIN_CELL)

    @property
    def least_above_list(self) -> float:
        """A page's grid doesn't shrink past this to make room for its list."""
        return max(self.least_cell, 0 if self._is_small else _MIN_CELL_ABOVE_LIST)

    @cached_property
    def share_of_usual_cell(self) -> float:
        """A cell this much smaller has letters as large as usual, if they fill it."""
        usual, full = self._scales(fill=False), self._scales(fill=True)
        return max((usual[tile] / full[tile] for tile in usual), default=1)

    @property
    def widest_cell(self) -> float:
        usual_most = 90 if self.board.is_dice else 64
        return min(self.frame.width / self.board.grid.width, max(usual_most, self.least_cell))

    def largest_cell(self, top: float, style: ListStyle | None = None) -> float:
        """With a style, it leaves room for the whole list."""
        below = self.list_height(style) if style else 0
        return min(self.widest_cell, (self.frame.height - top - below) / self.board.grid.height)

    def list_height(self, style: ListStyle) -> float:
        if style not in self._list_heights:
            has_items = bool(self.listing.items)
            self._list_heights[style] = self.gap + self._columns(style).height if has_items else 0
        return self._list_heights[style]

    def has_room(self, plan: Plan) -> bool:
        return self.largest_cell(plan.top, plan.style) >= plan.cell - 0.001

    def draw(self, plan: Plan, frame: Frame, marks: list[Mark]) -> tuple[Frame, ListColumns | None]:
        """Returns the frame that is left, and any of the list that didn't fit."""
        (height, width, _), look, cell = self.board.grid, self.design.look, plan.cell
        self._heading(frame, marks)
        frame = frame.below(plan.top + (cell / 8 if self.board.is_dice else 0))
        grid = PlacedGrid(self.board, frame.x + (frame.width - width * cell) / 2, frame.y, cell)
        marks += grid.background(ruled=look.grid_lines and not self._paths)
        marks += [
            *grid.outlines(self._paths, is_light=self.design.sizes.fills_cells),
            *grid.letters(look, self._measure, self.design.sizes),
        ]
        frame = frame.below(height * cell + self.gap)
        if not self.listing.items:
            return frame, None
        if not self.has_room(plan):
            rest = ListColumns(self.listing, frame.width, self.styles[-1].size, self.frame.height)
            marks += rest.pour(frame)
            return frame.below(frame.height), rest if rest.waiting else None
        columns = self._columns(plan.style)
        marks += columns.pour(frame._replace(height=columns.height))
        return frame.below(columns.height), None

    def _columns(self, style: ListStyle) -> ListColumns | PackedColumns:
        width, height = self.frame.width, self.frame.height
        packed = PackedColumns(self.listing, width, style.size) if style.is_packed else None
        if packed and self.listing.width * style.size * 2 < width:  # No item would be wrapped.
            return packed
        even = ListColumns(self.listing, width, style.size, height)
        return packed if packed and packed.height < even.height else even

    def _scales(self, *, fill: bool) -> dict[str, float]:
        return letter_scales(self.board, self.design.look, self._measure, fill=fill)


def plan_for(panels: Sequence[Panel], least_cell: float = 0) -> Plan | None:
    """Takes the largest type that leaves room for the grids. Returns None if they can't be read.

    A list that would not fit under the smallest grid has no say, since it goes on to another page.
    """
    top, styles = max(panel.top for panel in panels), panels[0].styles
    if any(panel.largest_cell(top) < panel.least_cell for panel in panels):
        return None
    largest = min(panel.largest_cell(top) for panel in panels)
    least = max(least_cell, *(panel.least_above_list for panel in panels))
    least = min(least, largest)
    fitting = [panel for panel in panels if panel.largest_cell(top, styles[-1]) >= least]
    if not fitting:
        return Plan(top, min(largest, max(_CELL_ABOVE_A_LONG_LIST, least)), styles[-1], len(panels))

    def leaves_room(style: ListStyle) -> bool:
        wanted = min(largest, max(2 * style.size, least))
        return all(panel.largest_cell(top, style) >= wanted for panel in fitting)

    style = next(filter(leaves_room, styles), styles[-1])
    cell = min(largest, *(panel.largest_cell(top, style) for panel in fitting))
    return Plan(top, cell, style, len(panels) - len(fitting))
