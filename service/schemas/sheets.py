"""Asking for pictures, sheets and books."""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, Field, field_validator
from typing_extensions import TypeAliasType

from service.errors import InvalidRequest
from service.schemas.boards import Title
from service.schemas.fields import Mode, Query, Request, Strings, doc
from service.solver.boards import board

MAX_BOOK_BOARDS = 200
CONTINUED_HEADER = "Continued-Lists"
FEWER_KEYS_HEADER = "Keys-Per-Page"
KEYS_PER_PAGE = (1, 2, 4, 6)

_PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
_POINTS_IN = {"in": 72, "mm": 72 / 25.4, "cm": 72 / 2.54}
_PAGE_SIZE = re.compile(r"(\d+(?:\.\d+)?) ?[x×] ?(\d+(?:\.\d+)?) ?(in|mm|cm)")
_MIN_SIDE_MM, _MAX_SIDE_MM = 100, 1220

Paper = TypeAliasType("Paper", Annotated[Literal["a4", "letter"], doc("The size of a page.")])
Listing = TypeAliasType("Listing", Annotated[board.Listing, doc("What is listed with a grid.")])
Style = TypeAliasType(
    "Style",
    Annotated[
        Literal["worksheet", "book"],
        doc("A `book` has no name and date, and has facing pages with a gutter and page numbers."),
    ],
)
Label = Annotated[str, Field(max_length=40)]


class LookFields(BaseModel):
    list: Annotated[
        Listing | None, doc("Defaults to the clues if there are any, or else the words.")
    ] = None
    lower_case: Annotated[bool, doc("Whether the grid and its words are in small letters.")] = False


class FinishFields(BaseModel):
    """A query has these as its first base, which puts them after its older parameters."""

    sort: Annotated[bool, doc("Whether the list is in the language's alphabetical order.")] = False
    bold: Annotated[bool, doc("Whether the grid's letters are bold.")] = False
    grid_lines: Annotated[bool, doc("Whether there are lines between the cells.")] = True


class _PictureFields(LookFields):
    word: Annotated[str | None, doc("A word whose path is drawn, if it is on the board.")] = None
    mode: Annotated[Mode | None, doc("How to look for `word`. Defaults to the board's.")] = None
    solution: Annotated[bool, doc("Whether to draw all of a puzzle's words.")] = False


class ImageQuery(FinishFields, _PictureFields, Query):
    pass


class PageFields(LookFields):
    paper: Annotated[Paper, doc("A4 or US Letter.")] = "a4"
    page_size: Annotated[
        Annotated[str, Field(max_length=32)] | None,
        doc("Width and height, in place of `paper`: `6x9in`, `148x210mm` or `21x28cm`."),
    ] = None
    style: Annotated[Style, doc("A worksheet to hand out, or a book's interior.")] = "worksheet"
    large_print: Annotated[
        bool, doc("Whether every letter is 16 pt or more. A grid that can't be is refused.")
    ] = False

    def size_in_points(self) -> tuple[float, float]:
        if self.page_size is None:
            return _PAPERS[self.paper]
        if not (match := _PAGE_SIZE.fullmatch(self.page_size.strip().lower())):
            raise InvalidRequest("bad_page_size", "page_size")
        width, height = (float(side) * _POINTS_IN[match[3]] for side in match.group(1, 2))
        sides = [round(side / _POINTS_IN["mm"]) for side in (width, height)]
        if min(sides) < _MIN_SIDE_MM or max(sides) > _MAX_SIDE_MM:
            raise InvalidRequest(
                "page_size_out_of_range", "page_size", least=_MIN_SIDE_MM, most=_MAX_SIDE_MM
            )
        return width, height


class _SheetFields(PageFields):
    solution: Annotated[bool, doc("Whether to add a puzzle's key, on its own page.")] = False


class SheetQuery(FinishFields, _SheetFields, Query):
    pass


class SheetWording(Request):
    """Texts to print in place of the language's own. An empty one prints nothing."""

    instructions: Annotated[
        Annotated[str, Field(max_length=400)] | None, doc("Printed above each grid.")
    ] = None
    name: Annotated[Label | None, doc("Labels the line for a pupil's name.")] = None
    date: Annotated[Label | None, doc("Labels the line for the date.")] = None
    answers: Annotated[Label | None, doc("Heads the keys.")] = None
    page: Annotated[Label | None, doc("Comes before a page number in a book's keys.")] = None


class BookRequest(FinishFields, PageFields, Request):
    """Boards to print in one PDF."""

    boards: Annotated[
        Strings,
        doc(
            "Their ids, in order. The example's are made up, so replace them with your own.",
            min_length=1,
            max_length=MAX_BOOK_BOARDS,
        ),
    ]
    title: Annotated[Title, doc("Printed at the foot of each page.")] = None
    solution: Annotated[bool, doc("Whether the keys are at the back.")] = True
    first_page: Annotated[
        int, doc("The number of the first page. Odd pages are right-hand ones.", ge=1, le=9999)
    ] = 1
    keys_per_page: Annotated[
        Annotated[int, Field(ge=1, le=6)] | None,
        doc(
            "1, 2, 4 or 6. Unset, it is 4, or as many as `large_print` allows. A page has fewer "
            "if they would be too small to read."
        ),
    ] = None
    wording: Annotated[SheetWording | None, doc("For a sheet in a language that we lack.")] = None

    @field_validator("keys_per_page")
    @classmethod
    def _check_keys_per_page(cls, count: int | None) -> int | None:
        if count and count not in KEYS_PER_PAGE:
            raise InvalidRequest("not_a_choice", "keys_per_page", choices=list(KEYS_PER_PAGE))
        return count
