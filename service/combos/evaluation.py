"""Says whether a condition holds, with JavaScript's idea of truth and equality, as VS Code does."""

import operator
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from service.combos.conditions import Group, Test, Tree
from service.combos.numbers import leading_number
from service.solver.budget import STEPS_PER_MICROSECOND, Budget

Form = TypeVar("Form")

UNDEFINED = object()
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

_PART_STEPS = 80


class Context:
    """The values that conditions test. Each is converted once, and paid for by its size."""

    def __init__(self, values: Mapping[str, object], budget: Budget) -> None:
        self._values, self._budget = values, budget
        self._forms: dict[tuple[str, object], Any] = {}

    def meets(self, tree: Tree) -> bool:
        if isinstance(tree, Group):
            self._budget.spend(len(tree.parts) * _PART_STEPS)
            for part in tree.parts:
                if self.meets(part) != tree.needs_all:
                    return not tree.needs_all
            return tree.needs_all
        value = self._values.get(tree.key, UNDEFINED)
        if not tree.operator:
            return (value is not UNDEFINED and (bool(value) or value in ([], {}))) == tree.expected
        return self._passes(tree, value) == tree.expected

    def _passes(self, test: Test, value: object) -> bool:
        if test.operator == "==":
            if isinstance(value, str):
                return value == test.value
            if value is UNDEFINED or value is None:
                return False
            if isinstance(value, int | float):
                return value == test.number
            return self._as(_text, test.key) == test.value
        if test.pattern:
            return test.pattern.is_found_in(self._as(_utf8, test.key), self._budget)
        if test.operator == "in":
            self._budget.spend(
                STEPS_PER_MICROSECOND + (len(value) // 16 if isinstance(value, str) else 0)
            )
            if isinstance(source := self._values.get(test.value), dict):
                return isinstance(value, str) and value in source
            return self._as(_identity, test.key) in self._as(_members, test.value)
        number = self._as(_number, test.key)
        if number is None or test.number is None:
            return False
        return bool(COMPARISONS[test.operator](number, test.number))

    def _as(self, convert: Callable[[object, Budget], Form], key: str) -> Form:
        if (key, convert) not in self._forms:
            self._budget.spend(2 * STEPS_PER_MICROSECOND)
            self._forms[key, convert] = convert(self._values.get(key, UNDEFINED), self._budget)
        form: Form = self._forms[key, convert]
        return form


def holds(tree: Tree, values: Mapping[str, object], budget: Budget) -> bool:
    return Context(values, budget).meets(tree)


def _text(value: object, budget: Budget) -> str:
    """Converts a value as JavaScript's `String` does."""
    match value:
        case str():
            budget.spend(len(value))
            return value
        case bool():
            return str(value).lower()
        case int():
            budget.spend(2 * value.bit_length())
            return str(value)
        case float():
            budget.spend(2 * STEPS_PER_MICROSECOND)
            return str(value).removesuffix(".0")
        case list():
            budget.spend((1 + len(value)) * STEPS_PER_MICROSECOND)
            text = ",".join("" if item is None else _text(item, budget) for item in value)
            budget.spend(len(text) // 8)
            return text
        case dict():
            return "[object Object]"
    return "null" if value is None else "undefined"


def _utf8(value: object, budget: Budget) -> bytes:
    return _text(value, budget).encode()


def _number(value: object, budget: Budget) -> float | None:
    return leading_number(_text(value, budget))


def _members(value: object, budget: Budget) -> set[object]:
    items = value if isinstance(value, list) else []
    return {_identity(item, budget) for item in items} - {UNDEFINED}


def _identity(value: object, budget: Budget) -> object:
    """Returns a set member that is equal for two values when JavaScript's `===` says they are.

    Numbers become bytes, because a client could choose numbers whose hashes all collide.
    """
    budget.spend(4 * STEPS_PER_MICROSECOND + (len(value) // 8 if isinstance(value, str) else 0))
    match value:
        case str() | bool() | None:
            return value
        case float() if not value.is_integer():
            return value.hex().encode()
        case int() | float():
            return hex(int(value)).encode()
    return UNDEFINED
