"""The rules, as fields of requests and answers. They are derived from the solver's `Rules`."""

from collections.abc import Collection
from types import NoneType
from typing import TYPE_CHECKING, Annotated, Any, Self, get_args

from pydantic import BaseModel, Field, create_model
from typing_extensions import TypedDict

from service.schemas.fields import Direction, Mode, Name, Request, doc
from service.solver.boards import rules as board_rules
from service.solver.boards.grid import Directions
from service.solver.boards.rules import Rules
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


# This has the form in which a rule is sent and shown, if that is not its own type.
_FORMS: dict[object, object] = {
    board_rules.Mode: Mode,
    Directions: Annotated[list[Direction], Field(min_length=1, max_length=64)],
    board_rules.MinLength: Annotated[int, Field(ge=1, le=1000)],
    board_rules.DictionaryName: Name,
    Scoring: ScoringRule,
}
_UNSHARED = {"common_dictionary"}


def _fields(*, all_optional: bool) -> dict[str, Any]:
    fields = {}
    for name, annotation in Rules.__annotations__.items():
        kind, description = get_args(annotation)
        may_be_unset = NoneType in get_args(kind)
        kind = get_args(kind)[0] if may_be_unset else kind
        form: Any = _FORMS.get(kind, kind)
        form = form | None if may_be_unset or all_optional else form
        fields[name] = Annotated[form, doc(description.documentation)]
    return fields


class _GivenRules(BaseModel):
    @property
    def given_rules(self) -> dict[str, Any]:
        values = ((name, getattr(self, name)) for name in self.model_fields_set & _RULE_NAMES)
        return {
            name: value.rule if isinstance(value, ScoringRule) else value
            for name, value in values
            if value is not None
        }

    def over(self, rules: Rules) -> Rules:
        return rules.overridden(**given) if (given := self.given_rules) else rules


_RULE_NAMES = frozenset(Rules._fields)

if TYPE_CHECKING:  # The fields come from `Rules`, which a type checker can't follow.
    RuleFields = _GivenRules

    class ShownRules(TypedDict): ...

    class SharedRules(TypedDict): ...
else:
    _OPTIONAL = {name: (form, None) for name, form in _fields(all_optional=True).items()}
    RuleFields = create_model("RuleFields", __base__=_GivenRules, **_OPTIONAL)
    ShownRules = TypedDict("ShownRules", _SHOWN := _fields(all_optional=False))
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
    return fields | {"scoring": rules.scoring and ScoringRule.of(rules.scoring)}
