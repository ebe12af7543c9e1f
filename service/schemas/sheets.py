"""Asking for pictures, sheets and books."""

from typing import Annotated, Literal

from pydantic import BaseModel
from typing_extensions import TypeAliasType

from service.schemas.boards import Title
from service.schemas.fields import Mode, Query, Request, Strings, doc

MAX_BOOK_BOARDS = 200

Paper = TypeAliasType("Paper", Annotated[Literal["a4", "letter"], doc("The size of a page.")])
Listing = TypeAliasType(
    "Listing", Annotated[Literal["words", "clues", "none"], doc("What is listed under a grid.")]
)


class LookFields(BaseModel):
    list: Annotated[
        Listing | None, doc("Defaults to the clues if there are any, or else the words.")
    ] = None
    lower_case: Annotated[bool, doc("Whether the grid and its words are in small letters.")] = False


class ImageQuery(LookFields, Query):
    word: Annotated[str | None, doc("A word whose path is drawn, if it is on the board.")] = None
    mode: Annotated[Mode | None, doc("How to look for `word`. Defaults to the board's.")] = None
    solution: Annotated[bool, doc("Whether to draw all of a puzzle's words.")] = False


class SheetQuery(LookFields, Query):
    paper: Annotated[Paper, doc("A4 or US Letter.")] = "a4"
    solution: Annotated[bool, doc("Whether to add a puzzle's key, on its own page.")] = False


class BookRequest(LookFields, Request):
    """Boards to print in one PDF."""

    boards: Annotated[
        Strings, doc("Their ids, in order.", min_length=1, max_length=MAX_BOOK_BOARDS)
    ]
    title: Annotated[Title, doc("Printed at the foot of each page.")] = None
    paper: Annotated[Paper, doc("A4 or US Letter.")] = "a4"
    solution: Annotated[bool, doc("Whether the keys are at the back, four to a page.")] = True
