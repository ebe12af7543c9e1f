"""Says whether a condition holds, with JavaScript's idea of truth and equality, as VS Code does."""

import operator
import re
from collections.abc import Mapping
from math import nan

from service.solver.budget import MICROSECOND, Budget
from service.solver.combos.conditions import Group, Test, Tree
from service.solver.combos.patterns import compiled

Context = Mapping[str, object]

UNDEFINED = object()
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

_FLOAT = re.compile(r"\s*([-+]?(?:Infinity|(?:[0-9]+\.?[0-9]*+|\.[0-9]+)(?:[eE][-+]?[0-9]+)?))\s*")


def holds(tree: Tree, context: Context, budget: Budget) -> bool:
    if isinstance(tree, Group):
        for part in tree.parts:
            if holds(part, context, budget) != tree.needs_all:
                return not tree.needs_all
        return tree.needs_all
    value = context.get(tree.key, UNDEFINED)
    if not tree.operator:
        return (value is not UNDEFINED and (bool(value) or value in ([], {}))) == tree.expected
    return _passes(tree, value, context, budget) == tree.expected


def leading_number(text: str) -> float:
    """JavaScript's parseFloat."""
    match = _FLOAT.match(text)
    return float(match[1]) if match else nan


def _passes(test: Test, value: object, context: Context, budget: Budget) -> bool:
    if test.operator == "in":
        return _is_in(value, context.get(test.value), budget)
    if test.operator == "==":
        if value is UNDEFINED or value is None:
            return False
        if isinstance(value, int | float):
            return value == _number(test.value)
        return _text(value, budget) == test.value
    text = _text(value, budget)
    if test.operator == "=~":
        pattern = compiled(test.value)
        budget.spend(10 * MICROSECOND + (len(text) + 20) * pattern.programsize)
        return pattern.search(text) is not None
    budget.spend(2 * MICROSECOND + len(text))
    return bool(COMPARISONS[test.operator](leading_number(text), leading_number(test.value)))


def _is_in(item: object, source: object, budget: Budget) -> bool:
    if not isinstance(source, list):
        return isinstance(source, dict) and isinstance(item, str) and item in source
    budget.spend(len(source) * 10)
    is_alike = (
        each == item and isinstance(each, bool) == isinstance(item, bool) for each in source
    )
    return not isinstance(item, list | dict) and any(is_alike)


def _number(text: str) -> float:
    """JavaScript's Number."""
    if re.fullmatch("0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+", text):
        return int(text, 0)
    match = _FLOAT.fullmatch(text)
    return float(match[1]) if match else nan if text.strip() else 0


def _text(value: object, budget: Budget) -> str:
    """JavaScript's String."""
    match value:
        case str():
            return value
        case bool():
            return str(value).lower()
        case int() | float():
            return str(value).removesuffix(".0")
        case list():
            budget.spend(len(value) * MICROSECOND)
            return ",".join("" if item is None else _text(item, budget) for item in value)
        case dict():
            return "[object Object]"
    return "null" if value is None else "undefined"
