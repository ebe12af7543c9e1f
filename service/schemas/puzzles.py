"""Asking for a puzzle."""

from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator
from typing_extensions import TypeAliasType

from service.errors import InvalidRequest
from service.schemas.boards import Side, SizedBoardFields
from service.schemas.fields import Level, Request, Strings, doc
from service.solver.boards.board import MAX_CLUE_LENGTH, MAX_LISTED_WORDS
from service.solver.boards.rules import DEFAULT_RULES, Rules
from service.solver.puzzles.puzzle import LEVELS, Order
from service.solver.puzzles.shapes import SHAPES

if TYPE_CHECKING:
    Shape = str
else:
    Shape = TypeAliasType("Shape", Annotated[Literal[*SHAPES], doc("It is scaled to the grid.")])

Line = Annotated[str, Field(max_length=MAX_CLUE_LENGTH)]


class PuzzleRequest(SizedBoardFields, Request):
    """Words to hide. They run in `directions`: by default the level's, or all 8."""

    words: Annotated[
        Strings,
        doc(
            "As they should be printed. Duplicates merge.",
            min_length=1,
            max_length=MAX_LISTED_WORDS,
        ),
    ]
    size: Annotated[
        Side | None,
        doc(
            "The side of a square grid. With none: one that suits the level or shape, or else the "
            "smallest found."
        ),
    ] = None
    clues: Annotated[
        Annotated[list[Line], Field(fail_fast=True)] | None,
        doc("One for each of `words`. An empty one prints the word."),
    ] = None
    level: Annotated[Level | None, doc("`directions` and a size override it.")] = None
    shape: Annotated[Shape | None, doc("Cells outside it are `#`, and are not drawn.")] = None
    message: Annotated[Line | None, doc("The first left-over cells spell it.")] = None
    avoid: Annotated[
        Annotated[Strings, Field(max_length=2000)] | None,
        doc("More words to keep out of the filler."),
    ] = None
    winding: Annotated[
        bool, doc("Whether words bend through neighbouring cells, and share none.")
    ] = False
    spanning: Annotated[
        Line | None, doc("One of `words`. In a winding puzzle, it then touches two opposite edges.")
    ] = None
    family_friendly: Annotated[
        bool | None,
        doc(
            "Whether offensive words are left out of answers. Unless it is given as false, winding "
            "words are also laid so that none of four letters or more can be traced."
        ),
    ] = None

    @model_validator(mode="after")
    def _check_agreement(self) -> Self:
        if self.clues is not None and len(self.clues) != len(self.words):
            raise InvalidRequest(
                "clues_do_not_match", "clues", words=len(self.words), clues=len(self.clues)
            )
        if self.mask is not None and self.shape:
            raise InvalidRequest("mask_with_size", "mask")
        if self.winding and self.given_rules.get("mode", "adjacency") != "adjacency":
            raise InvalidRequest("winding_mode", "mode")
        if self.spanning is not None and not self.winding:
            raise InvalidRequest("spanning_not_winding", "spanning")
        return self

    @property
    def rules(self) -> Rules:
        rules = self.over(DEFAULT_RULES["dice" if self.winding else "puzzle"])
        if self.level and "directions" not in self.given_rules and rules.mode != "horizontal":
            return rules._replace(directions=LEVELS[self.level].directions)
        return rules

    def order(self, max_side: int) -> Order:
        return Order(
            words=self.words,
            clues=self.clues or (),
            size=self.sides(max_side),
            shape=self.shape,
            mask=self.masked_area(max_side),
            level=self.level,
            message=self.message,
            avoid=self.avoid or (),
            winding=self.winding,
            spanning=self.spanning,
            family_friendly=self.family_friendly is not False,
        )
