"""Puts sheets together: first every puzzle, and then the answer keys."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby, pairwise, product
from typing import NamedTuple

from service.errors import Fault, InField, InvalidRequest
from service.printing.design import Design
from service.printing.listing import centred
from service.printing.marks import Frame, Mark, Measure, Page
from service.printing.pages import Pages
from service.printing.panels import Panel, Plan, plan_for
from service.printing.sheets import Sheet, too_large
from service.printing.wording import usual_title

_GAP = 18
_HEADING_SIZE, _TITLE_SIZE = 16, 24
USUAL_KEYS_PER_PAGE = 4
_SIDES_TRIED = 8
# These are the rows and columns of keys on an upright page, by the number of keys.
_KEY_LAYOUTS = {6: (3, 2), 4: (2, 2), 2: (2, 1)}


class _PlannedPuzzle(NamedTuple):
    panel: Panel
    plan: Plan
    has_instructions: bool  # They are above its grid.


class _PlannedKey(NamedTuple):
    panel: Panel
    plan: Plan
    per_page: int


class Book:
    def __init__(self, sheets: Sequence[Sheet], design: Design, measure: Measure) -> None:
        self._sheets, self._design, self._measure = sheets, design, measure
        self._faults: list[Fault] = []
        self.keys_per_page: int | None = None  # It is set if some page has fewer than asked.
        # A class's copies of one worksheet are handed out alone, so each needs its instructions.
        lists = {tuple(word.word for word in sheet.board.words) for sheet in sheets}
        is_a_class_set = design.style == "worksheet" and len(lists) < len(sheets)
        self._must_repeat = len(sheets) == 1 or is_a_class_set

    def lay_out(self, pages: Pages) -> Iterator[Page]:
        """A refusal names every board that can't be printed."""
        yield from self._puzzle_pages(pages)
        if self._design.with_keys and not self._faults:
            yield from self._key_pages(pages)
        if self._faults:
            raise InvalidRequest.of(sorted(self._faults, key=lambda fault: int(fault.field[1])))

    def continued(self, frame: Frame) -> Iterator[tuple[int, int, int]]:
        """Gives the place of each list that ran over, its words that fit, and a side for all."""
        for place, sheet in enumerate(self._sheets):
            if sheet.words_that_fit is not None:
                yield place, sheet.words_that_fit, self._side_that_fits(sheet, frame)

    def _side_that_fits(self, sheet: Sheet, frame: Frame) -> int:
        panel = sheet.puzzle(self._design, frame, with_instructions=self._must_repeat)
        room = frame.height - panel.top - panel.list_height(panel.styles[-1])
        most = min(
            int(min(room, frame.width) // panel.least_above_list), sheet.board.grid.height - 1
        )
        for side in range(most, max(most - _SIDES_TRIED, 0), -1):
            plans = self._plan_puzzles([sheet.with_side(side)], self._design, frame).values()
            if any(not planned.plan.continued for planned in plans):
                return side
        return 0

    def _puzzle_pages(self, pages: Pages) -> Iterator[Page]:
        barest = partial(
            Sheet.puzzle,
            design=self._design,
            frame=pages.frame,
            with_instructions=self._must_repeat,
        )
        sheets = self._printable(self._sheets, barest)
        puzzles: dict[Sheet, _PlannedPuzzle] = {}
        for alike in _by_size(sheets):
            puzzles |= self._plan_puzzles(alike, self._design, pages.frame)
        # Instructions that are not above the grids go below one whenever they change, or else in
        # front. A worksheet is handed out alone, so it has them wherever there is room.
        bare = [sheet for sheet in sheets if not puzzles[sheet].has_instructions]
        roomy = {sheet for sheet in bare if sheet.has_room_for_instructions(*puzzles[sheet][:2])}
        below = set(bare).intersection(_with_new_instructions(sheets))
        if not below <= roomy:
            yield from self._instruction_pages(bare, pages)
            below = set()
        below = roomy if self._design.style == "worksheet" else below
        for sheet in sheets:
            with self._noting_faults(sheet):
                panel, plan, _ = puzzles.pop(sheet)
                yield from sheet.puzzle_pages(panel, plan, pages, instructions_below=sheet in below)

    def _plan_puzzles(
        self, alike: Sequence[Sheet], design: Design, frame: Frame
    ) -> dict[Sheet, _PlannedPuzzle]:
        """Repeats the instructions on every page, unless a list would then run over."""
        least_cell = 0.0
        if design.large_print:  # Its letters must be no smaller than they would be without it.
            usual = self._plan_puzzles(alike, design.in_usual_print, frame).values()
            least_cell = max(
                (p.cell * panel.share_of_usual_cell for panel, p, _ in usual), default=0
            )
        best: dict[Sheet, _PlannedPuzzle] = {}
        fewest = len(alike) + 1
        for repeats in (True,) if self._must_repeat else (True, False):
            panels = [sheet.puzzle(design, frame, with_instructions=repeats) for sheet in alike]
            if (plan := plan_for(panels, least_cell)) and plan.continued < fewest:
                best = {
                    s: _PlannedPuzzle(p, plan, repeats) for s, p in zip(alike, panels, strict=True)
                }
                if not (fewest := plan.continued):
                    break
        if best or len(alike) == 1:
            return best
        # One has a heading too tall for another's letters, so each is planned alone.
        return {s: p for one in alike for s, p in self._plan_puzzles([one], design, frame).items()}

    def _instruction_pages(self, sheets: Sequence[Sheet], pages: Pages) -> Iterator[Page]:
        """Gives each text once. If some puzzles have another, it says which puzzles it is for."""
        by_text: dict[str, list[Sheet]] = {}
        for sheet in sheets:
            by_text.setdefault(sheet.phrases["instructions"], []).append(sheet)
        marks: list[Mark] = []
        title = self._design.title or usual_title(sheets[0].board, self._design.wording)
        frame = centred(title, _TITLE_SIZE, pages.frame, self._measure, marks, bold=True)
        for alike in by_text.values():
            label = "" if len(alike) == len(self._sheets) else f"{_runs(s.number for s in alike)}:"
            if alike[0].instructions(self._design, frame.below(_GAP), [], label).height < 0:
                yield pages.finish(marks)
                marks, frame = [], pages.frame
            added: list[Mark] = []
            frame = alike[0].instructions(self._design, frame.below(_GAP), added, label)
            marks += alike[0].in_reading_direction(added, frame)
        yield pages.finish(marks)

    def _key_pages(self, pages: Pages) -> Iterator[Page]:
        whole = partial(Sheet.key, design=self._design, frame=pages.frame, is_small=False)
        sheets = self._printable([sheet for sheet in self._sheets if sheet.board.words], whole)
        keys: dict[Sheet, _PlannedKey] = {}
        for alike in _by_size(sheets):
            keys |= self._plan_keys(alike, pages)
        fewest = min((key.per_page for key in keys.values()), default=None)
        if fewest and fewest < (self._design.keys_per_page or 0):
            self.keys_per_page = fewest
        for per_page, run in groupby(sheets, lambda sheet: keys[sheet].per_page):
            waiting = list(run)
            for first in range(0, len(waiting), per_page):
                on_page = waiting[first : first + per_page]
                if per_page == 1:
                    yield from on_page[0].key_pages(*keys[on_page[0]][:2], pages)
                    continue
                marks: list[Mark] = []
                places = self._key_places(on_page[0], per_page, pages, marks)
                for sheet, place in zip(on_page, places, strict=False):
                    marks += sheet.small_key(*keys[sheet][:2], place)
                yield pages.finish(marks)

    def _plan_keys(self, alike: Sequence[Sheet], pages: Pages) -> dict[Sheet, _PlannedKey]:
        """A number that was asked for wins over large print, but not over being read at all."""
        design, asked = self._design, self._design.keys_per_page
        designs = [design, design.in_usual_print] if asked and design.large_print else [design]
        counts = [count for count in _KEY_LAYOUTS if count <= (asked or USUAL_KEYS_PER_PAGE)]
        for count, tried in [*product(counts, designs), (1, design)]:
            frame = next(self._key_places(alike[0], count, pages, [])) if count > 1 else pages.frame
            panels = [sheet.key(tried, frame, is_small=count > 1) for sheet in alike]
            if (plan := plan_for(panels)) and (count == 1 or not plan.continued):
                return {s: _PlannedKey(p, plan, count) for s, p in zip(alike, panels, strict=True)}
        # One has a heading too tall for another's letters, so each is planned alone.
        return {s: key for one in alike for s, key in self._plan_keys([one], pages).items()}

    def _key_places(
        self, first: Sheet, count: int, pages: Pages, marks: list[Mark]
    ) -> Iterator[Frame]:
        frame = pages.frame
        if self._design.style == "book":
            heading = first.phrases["answers"]
            frame = centred(heading, _HEADING_SIZE, frame, self._measure, marks, bold=True).below(6)
        return _places(frame, count, pages.right_to_left)

    def _printable(
        self, sheets: Iterable[Sheet], panel_of: Callable[[Sheet], Panel]
    ) -> list[Sheet]:
        printable = []
        for sheet in sheets:
            with self._noting_faults(sheet):
                list(self._measure(sheet.phrases["instructions"]))  # It refuses text with no font.
                panel = panel_of(sheet)
                if panel.largest_cell(panel.top) < panel.least_cell:
                    raise too_large(panel)
                printable.append(sheet)
        return printable

    @contextmanager
    def _noting_faults(self, sheet: Sheet) -> Iterator[None]:
        try:
            with InField("boards", self._sheets.index(sheet)):
                yield
        except InvalidRequest as refusal:
            self._faults += refusal.faults


def _by_size(sheets: Iterable[Sheet]) -> Iterable[list[Sheet]]:
    groups: dict[tuple[int, int, bool], list[Sheet]] = {}
    for sheet in sheets:
        height, width, _ = sheet.board.grid
        groups.setdefault((height, width, sheet.board.is_dice), []).append(sheet)
    return groups.values()


def _with_new_instructions(sheets: Sequence[Sheet]) -> Iterator[Sheet]:
    texts = ["", *(sheet.phrases["instructions"] for sheet in sheets)]
    return (sheet for sheet, (old, new) in zip(sheets, pairwise(texts), strict=True) if new != old)


def _runs(numbers: Iterable[int | None]) -> str:
    """Writes 1, 2, 3 and 7 as "1–3, 7"."""
    groups = groupby(enumerate(filter(None, numbers)), lambda each: each[1] - each[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _places(frame: Frame, count: int, right_to_left: bool) -> Iterator[Frame]:
    rows, columns = _KEY_LAYOUTS[count][:: 1 if frame.height >= frame.width else -1]
    width = (frame.width + _GAP) / columns - _GAP
    height = (frame.height + _GAP) / rows - _GAP
    for row in range(rows):
        for column in range(columns)[:: -1 if right_to_left else 1]:
            x, y = frame.x + column * (width + _GAP), frame.y + row * (height + _GAP)
            yield Frame(x, y, width, height)
