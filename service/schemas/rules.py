"""The rules, as fields of a request."""

from typing import Annotated

from pydantic import BaseModel, Field

from service.schemas.fields import Direction, Mode, Name, doc
from service.solver.boards.board import Rules


class RuleFields(BaseModel):
    mode: Annotated[
        Mode | None,
        doc(
            "Defaults to the board's; on a new board, to `horizontal` for a soup, `adjacency` for "
            "dice and `line` for a puzzle. Giving it resets `directions` and `min_length`."
        ),
    ] = None
    directions: Annotated[
        Annotated[list[Direction], Field(min_length=1, max_length=64)] | None,
        doc("The ways a word may go. Defaults to the board's, or all 8. Not with `horizontal`."),
    ] = None
    min_length: Annotated[
        Annotated[int, Field(ge=1, le=1000)] | None,
        doc(
            "The fewest letters in a word. Defaults to the board's; or else to 1, and in "
            "`adjacency` to 3 or the dice's own."
        ),
    ] = None
    dictionary: Annotated[
        Name | None,
        doc(
            "The dictionary that words must be in: `en`, `es` or your own. Defaults to the board's."
        ),
    ] = None

    def over(self, rules: Rules) -> Rules:
        if self.mode or self.directions or self.min_length or self.dictionary:
            return rules.overridden(self.mode, self.directions, self.min_length, self.dictionary)
        return rules
