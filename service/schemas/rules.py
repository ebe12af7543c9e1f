"""The rules, as fields of a request."""

from typing import Annotated, Self

from pydantic import BaseModel, Field

from service.schemas.fields import Direction, Mode, Name, Request, doc
from service.solver.boards.board import Rules
from service.solver.words.scoring import MAX_WORD_LETTERS, Scoring

Points = Annotated[int, Field(ge=0, le=1_000_000)]


class ScoringRule(Request):
    """How words score. With neither list, the usual points apply."""

    by_length: Annotated[
        Annotated[list[Points], Field(min_length=1, max_length=MAX_WORD_LETTERS + 1)] | None,
        doc("Item n is the points for n letters. The last serves for longer words too."),
    ] = None
    letter_values: Annotated[
        Annotated[dict[Annotated[str, Field(max_length=8)], Points], Field(max_length=256)] | None,
        doc("A word scores the sum of its letters, plus `by_length`. Other letters score 0."),
    ] = None
    keep_shared: Annotated[bool, doc("Whether a word scores though another player has it.")] = False

    @classmethod
    def of(cls, scoring: Scoring) -> Self:
        by_length, values, keep_shared = scoring
        return cls(
            by_length=None if by_length is None else list(by_length),
            letter_values=None if values is None else dict(values),
            keep_shared=keep_shared,
        )

    @property
    def rule(self) -> Scoring:
        values = None if self.letter_values is None else tuple(self.letter_values.items())
        return Scoring(tuple(self.by_length) if self.by_length else None, values, self.keep_shared)


class RuleFields(BaseModel):
    mode: Annotated[
        Mode | None,
        doc(
            "Defaults to the board's; on a new board, to `horizontal` for a soup, `adjacency` for "
            "dice and `line` for a puzzle. Another mode resets `directions` and `min_length`."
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
            "Whether offensive words are left out of answers, and off a roll. "
            "Defaults to the board's, or false."
        ),
    ] = None
    scoring: Annotated[
        ScoringRule | None, doc("How words score. Defaults to the board's, or the usual points.")
    ] = None

    def over(self, rules: Rules) -> Rules:
        given = {name: getattr(self, name) for name in self.model_fields_set & _RULE_NAMES}
        if self.scoring:
            given["scoring"] = self.scoring.rule
        return rules.overridden(**given) if given else rules


_RULE_NAMES = frozenset(RuleFields.model_fields)
