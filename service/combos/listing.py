"""Pages of a keymap's combos, and of the conflicts among keymaps."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import Literal, NamedTuple

from service.combos.keymap import Combo, Keymap
from service.combos.keys import Keys
from service.combos.layers import Layer, paid_for
from service.combos.overlap import can_all_hold
from service.solver.budget import STEPS_PER_MICROSECOND, Budget

ConflictKind = Literal["same_keys", "prefix"]

_SORTED_AT_ONCE = 5000  # A sort holds the GIL, so a long list is sorted in pieces.


class Place(NamedTuple):
    """Marks where a page ended. It is not an offset, so writes between pages can't shift it."""

    keys: Keys
    last: str | None = None  # This is the last id given for those keys, or None if all were.


class Conflict(NamedTuple):
    kind: ConflictKind
    combos: Sequence[Combo]  # The first conflicts with each of the others.


def combos_from(
    keymap: Keymap, prefix: Keys, after: Place | None, budget: Budget
) -> Iterator[Combo]:
    """Yields the combos that start with `prefix`, ordered by keys and then by id."""
    for node in paid_for(keymap.root.descend(max(prefix, after.keys if after else ())), budget):
        for combo in sorted(node.combos, key=attrgetter("id")):
            if combo.keys[: len(prefix)] != prefix:
                return
            if not after or combo.keys > after.keys or (after.last and combo.id > after.last):
                yield combo


def with_text(
    combos: Iterator[Combo], whole: str | None, part: str | None, budget: Budget
) -> Iterator[Combo]:
    """Keeps the combos whose text equals `whole` and contains `part`, in any case, if given."""
    part = part and part.casefold()
    for combo in combos:
        if whole and combo.text != whole:
            continue
        if part:
            budget.spend(len(combo.text) * (1 if combo.text.isascii() else 4))
        if not part or part in combo.text.casefold():
            yield combo


def in_order_registered(keymap: Keymap, budget: Budget) -> Iterator[Combo]:
    budget.spend_on_input(len(keymap) * STEPS_PER_MICROSECOND)
    combos, key = list(keymap), attrgetter("order", "keys")
    starts = range(0, len(combos), _SORTED_AT_ONCE)
    return heapq.merge(
        *(sorted(combos[at : at + _SORTED_AT_ONCE], key=key) for at in starts), key=key
    )


def conflicts_from(
    layers: Sequence[Layer], prefix: Keys, after: Place | None, limit: int, budget: Budget
) -> tuple[list[Conflict], Place | None]:
    """Returns a page and where it ended. The page ends early if it uses half of the budget.

    It has the conflicts of the combos that start with `prefix`, even those with a shorter combo.
    """
    conflicts: list[Conflict] = []
    steps_to_keep = budget.left // 2
    for keys in _keys_around(prefix, after.keys if after else (), layers, budget):
        budget.spend((8 + len(keys) // 4) * len(layers) * STEPS_PER_MICROSECOND)
        ranked = [
            c for layer in layers for c in reversed(layer.keymap.at(keys)) if layer.is_bound(c)
        ]
        longer = _longer(keys, prefix, layers, budget) if ranked else []
        for at, combo in sorted(enumerate(ranked), key=lambda pair: pair[1].id):
            if after and keys == after.keys and combo.id <= (after.last or combo.id):
                continue
            rivals: dict[ConflictKind, list[Combo]] = {
                "same_keys": ranked[at + 1 :] if len(keys) >= len(prefix) else [],
                "prefix": longer,
            }
            found = [
                Conflict(kind, [combo, *clashing])
                for kind, others in rivals.items()
                if (clashing := [o for o in others if can_all_hold([combo.tree, o.tree], budget)])
            ]
            # The answer repeats each combo's texts, so paying for them here bounds its size.
            budget.spend(sum(c.written_size for conflict in found for c in conflict.combos) * 4)
            conflicts += found
            if len(conflicts) >= limit or budget.left < steps_to_keep:
                return conflicts, Place(keys, combo.id)
    return conflicts, None


def _keys_around(
    prefix: Keys, least: Keys, layers: Sequence[Layer], budget: Budget
) -> Iterator[Keys]:
    """Yields in order, from `least`, the starts of `prefix` and then the keys in use under it."""
    yield from (prefix[:end] for end in range(1, len(prefix)) if prefix[:end] >= least)
    nodes = (paid_for(layer.keymap.root.descend(max(prefix, least)), budget) for layer in layers)
    used_keys = ((combo.keys for node in each for combo in node.combos[:1]) for each in nodes)
    for keys, _ in groupby(heapq.merge(*used_keys)):
        if keys[: len(prefix)] != prefix:
            return
        yield keys


def _longer(keys: Keys, prefix: Keys, layers: Sequence[Layer], budget: Budget) -> list[Combo]:
    """Returns the combos that go on from `keys` and start with `prefix`."""
    start = max(keys, prefix, key=len)
    longer: list[Combo] = []
    for layer in layers:
        if (node := layer.keymap.node_at(start)) and (node.children or start != keys):
            for below in paid_for(islice(node.descend(), start == keys, None), budget):
                longer += filter(layer.is_bound, below.combos)
    return longer
