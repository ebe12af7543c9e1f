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
            "The dictionary that words must be in: built in, or your own. Defaults to the board's."
        ),
    ] = None
    common_dictionary: Annotated[
        Name | None,
        doc(
            "The dictionary that says which words are common. "
            "Defaults to the board's, or `CODE-common`."
        ),
    ] = None
    family_friendly: Annotated[
        bool | None,
        doc(
            "Whether slurs and obscenities are left out of answers, and off a roll. "
            "Defaults to the board's, or false."
        ),
    ] = None

    def over(self, rules: Rules) -> Rules:
        given = self.model_fields_set & _RULE_NAMES
        return rules.overridden(**{name: getattr(self, name) for name in given}) if given else rules


_RULE_NAMES = frozenset(RuleFields.model_fields)
