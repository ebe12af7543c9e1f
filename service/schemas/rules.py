"""The rules, as fields of requests and answers. They are derived from the solver's `Rules`."""

from collections.abc import Collection
from types import NoneType
from typing import TYPE_CHECKING, Annotated, Any, Self, get_args

from pydantic import BaseModel, Field, create_model
from typing_extensions import TypedDict

from service.schemas.fields import Direction, Mode, Name, Request, doc
from service.solver.boards import rules as board_rules
from service.solver.boards.grid import Directions
from service.solver.boards.rules import WORD_LISTS, Premium, Rules
from service.solver.words.scoring import MAX_WORD_LETTERS, Scoring

Points = Annotated[int, Field(ge=0, le=1_000_000)]
ByLength = Annotated[list[Points], Field(min_length=1, max_length=MAX_WORD_LETTERS + 1)]


class ScoringRule(Request):
    """How words score. With neither list, the usual points apply."""

    by_length: Annotated[
        ByLength | None,
        doc("The points for 0 letters, for 1, and so on. The last serves for longer words too."),
    ] = None
    letter_values: Annotated[
        Annotated[dict[Annotated[str, Field(max_length=8)], Points], Field(max_length=256)] | None,
        doc("A word scores the sum of its letters, plus `by_length`. Other letters score 0."),
    ] = None
    keep_shared: Annotated[bool, doc("Whether a word scores though another player has it.")] = False
    times_by_length: Annotated[
        ByLength | None,
        doc("Multipliers, listed like `by_length`, of `letter_values` or else of the points."),
    ] = None

    @classmethod
    def of(cls, scoring: Scoring) -> Self:
        by_length, values, keep_shared, times = scoring
        return cls(
            by_length=None if by_length is None else list(by_length),
            letter_values=None if values is None else dict(values),
            keep_shared=keep_shared,
            times_by_length=None if times is None else list(times),
        )

    @property
    def rule(self) -> Scoring:
        values = None if self.letter_values is None else tuple(self.letter_values.items())
        by_length, times = (each and tuple(each) for each in (self.by_length, self.times_by_length))
        return Scoring(by_length or None, values, self.keep_shared, times or None)


class PremiumCell(Request):
    """A cell that multiplies points."""

    row: Annotated[int, doc("Counted from 0 at the top.", ge=0, le=1_000_000)]
    col: Annotated[int, doc("Counted from 0 at the start of a row.", ge=0, le=1_000_000)]
    letter: Annotated[int, doc("Multiplies its letter's `letter_values`.", ge=1, le=100)] = 1
    word: Annotated[int, doc("Multiplies each word that uses the cell.", ge=1, le=100)] = 1

    @property
    def rule(self) -> Premium:
        return Premium(self.row, self.col, self.letter, self.word)


PremiumCells = Annotated[list[PremiumCell], Field(max_length=1000, fail_fast=True)]


# This has the form in which a rule is sent and shown, if that is not its own type.
_FORMS: dict[object, object] = {
    board_rules.Mode: Mode,
    Directions: Annotated[list[Direction], Field(min_length=1, max_length=64)],
    board_rules.MinLength: Annotated[int, Field(ge=1, le=1000)],
    board_rules.DictionaryName: Name,
    Scoring: ScoringRule,
    tuple[Premium, ...]: PremiumCells,
    board_rules.Words: list[str],
}
# An answer's list may be past these limits, since a roll adds the word that it contains.
_GIVEN_FORMS = _FORMS | {
    board_rules.Words: Annotated[
        list[Annotated[str, Field(max_length=50)]], Field(max_length=500, fail_fast=True)
    ]
}
_UNSHARED = {"common_dictionary", *WORD_LISTS}
_FIXED = {"premiums", *WORD_LISTS}  # A search, solve or score can't override these.


def _fields(*, is_given: bool) -> dict[str, Any]:
    fields = {}
    for name, annotation in Rules.__annotations__.items():
        kind, description = get_args(annotation)
        may_be_unset = NoneType in get_args(kind)
        kind = get_args(kind)[0] if may_be_unset else kind
        form: Any = (_GIVEN_FORMS if is_given else _FORMS).get(kind, kind)
        form = form | None if may_be_unset or is_given else form
        fields[name] = Annotated[form, doc(description.documentation)]
    return fields


class _GivenRules(BaseModel):
    @property
    def given_rules(self) -> dict[str, Any]:
        values = ((name, getattr(self, name)) for name in self.model_fields_set & _RULE_NAMES)
        return {name: _as_rule(value) for name, value in values if value is not None}

    def over(self, rules: Rules) -> Rules:
        return rules.overridden(**given) if (given := self.given_rules) else rules


def _as_rule(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(_as_rule, value))
    return value.rule if isinstance(value, ScoringRule | PremiumCell) else value


_RULE_NAMES = frozenset(Rules._fields)

if TYPE_CHECKING:  # The fields come from `Rules`, which a type checker can't follow.
    RuleFields = _GivenRules

    class FixedRuleFields(_GivenRules): ...

    class ShownRules(TypedDict): ...

    class SharedRules(TypedDict): ...
else:
    _OPTIONAL = {name: (form, None) for name, form in _fields(is_given=True).items()}
    _OF_NEW_BOARDS = {name: _OPTIONAL.pop(name) for name in Rules._fields if name in _FIXED}
    RuleFields = create_model("RuleFields", __base__=_GivenRules, **_OPTIONAL)
    FixedRuleFields = create_model("FixedRuleFields", __base__=_GivenRules, **_OF_NEW_BOARDS)
    ShownRules = TypedDict("ShownRules", _SHOWN := _fields(is_given=False))
    SharedRules = TypedDict("SharedRules", {n: f for n, f in _SHOWN.items() if n not in _UNSHARED})


def show_rules(rules: Rules) -> ShownRules:
    shown: ShownRules = _as_fields(rules, left_out=())
    return shown


def show_shared_rules(rules: Rules) -> SharedRules:
    shown: SharedRules = _as_fields(rules, left_out=_UNSHARED)
    return shown


def _as_fields(rules: Rules, left_out: Collection[str]) -> Any:
    fields = {
        name: list(rule) if type(rule) is tuple else rule
        for name, rule in zip(Rules._fields, rules, strict=True)
        if name not in left_out
    }
    return fields | {
        "scoring": rules.scoring and ScoringRule.of(rules.scoring),
        "premiums": [PremiumCell(**premium._asdict()) for premium in rules.premiums],
    }
