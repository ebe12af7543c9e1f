"""Says whether some context meets several conditions at once."""

from collections.abc import Iterator, Sequence
from math import inf, nextafter

from service.combos.conditions import Condition, Group, Test, Tree, negated
from service.combos.evaluation import COMPARISONS, holds
from service.combos.numbers import leading_number
from service.solver.budget import STEPS_PER_MICROSECOND, Budget

_MAX_BRANCHES = 2000


def can_all_hold(trees: Sequence[Tree], budget: Budget) -> bool:
    """Searches the alternatives for values that meet every tree. If in doubt, it says True."""
    branches: list[tuple[list[Tree], dict[str, tuple[Test, ...]]]] = [(list(trees), {})]
    for _ in range(_MAX_BRANCHES):
        if not branches:
            return False
        waiting, tests_of = branches.pop()
        budget.spend((3 + len(waiting) + len(tests_of)) * STEPS_PER_MICROSECOND)
        choices = []
        while waiting:
            tree = waiting.pop()
            if isinstance(tree, Test):
                tests = tests_of[tree.key] = (*tests_of.get(tree.key, ()), tree)
                if len(tests) > 1 and not _has_a_value(tests, budget):
                    break
            elif tree.needs_all:
                budget.spend(len(tree.parts) * STEPS_PER_MICROSECOND)
                waiting += tree.parts
            else:
                choices.append(tree)
        else:
            if not choices:
                return True
            first, *rest = sorted(choices, key=lambda choice: len(choice.parts))
            budget.spend(
                len(first.parts) * (1 + (len(rest) + len(tests_of)) // 20) * STEPS_PER_MICROSECOND
            )
            branches += [([*rest, part], dict(tests_of)) for part in first.parts]
    return True


def implies(one: Condition, other: Condition, budget: Budget) -> bool:
    budget.spend(2 * other.tokens * STEPS_PER_MICROSECOND)
    return one == other or not can_all_hold([one.tree, negated(other.tree)], budget)


def _has_a_value(tests: Sequence[Test], budget: Budget) -> bool:
    """Says whether a single value can pass all these tests, which are of the same key."""
    budget.spend(4 * len(tests) * STEPS_PER_MICROSECOND + sum(len(test.value) for test in tests))
    if negated(tests[-1]) in tests:
        return False
    is_named = any(test.operator == "==" and test.expected for test in tests)
    known = [t for t in tests if t.operator != "in" and (is_named or t.operator != "=~")]
    key, all_known = tests[0].key, Group(True, tuple(known))
    for value in _candidates(known):
        budget.spend(2 * STEPS_PER_MICROSECOND)
        if holds(all_known, {key: value}, budget):
            return True
    return False


def _candidates(tests: Sequence[Test]) -> Iterator[object]:
    yield from (None, "\0", 0)
    for test in tests:
        yield from (test.value, [test.value])  # A list is truthy, and equals its text.
        if (number := leading_number(test.value)) is not None:
            yield number
            if test.operator in COMPARISONS:
                yield from (nextafter(number, -inf), nextafter(number, inf))
