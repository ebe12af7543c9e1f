"""Pages of a keymap's combos, and of the conflicts among keymaps."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, product
from operator import attrgetter
from typing import Literal, NamedTuple

from service.combos.keymap import Combo, Keymap
from service.combos.keys import Keys
from service.combos.layers import Layer, paid_for
from service.combos.overlap import can_all_hold
from service.combos.presses import Spellings
from service.combos.same_press import spellings_in_use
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
    layers: Sequence[Layer],
    prefix: Keys,
    after: Place | None,
    budget: Budget,
    *,
    in_effect: bool = False,
) -> Iterator[Combo]:
    """Yields the combos that start with the presses of `prefix`, ordered by keys and then by id.

    With `in_effect`, it gives no unbindings and nothing that they hide.
    """
    starts = spellings_in_use(prefix, layers)
    for keys in _keys_under(starts, after.keys if after else (), layers, budget):
        found = [(combo, layer) for layer in layers for combo in layer.keymap.at(keys)]
        for combo, layer in sorted(found, key=lambda pair: pair[0].id):
            is_new = not after or keys > after.keys or (after.last and combo.id > after.last)
            if is_new and not (in_effect and (combo.is_an_unbinding or layer.is_hidden(combo))):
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
    starts = spellings_in_use(prefix, layers)
    for keys in _keys_around(prefix, starts, after.keys if after else (), layers, budget):
        budget.spend((8 + len(keys) // 4) * len(layers) * STEPS_PER_MICROSECOND)
        spellings = spellings_in_use(keys, layers)
        ranked = _ranked(spellings, layers, budget)
        below = spellings if len(keys) >= len(prefix) else starts
        longer = _longer(len(keys), below, layers, budget) if ranked else []
        for at, combo in sorted(enumerate(ranked), key=lambda pair: pair[1].id):
            was_given = after and keys == after.keys and combo.id <= (after.last or combo.id)
            if was_given or combo.keys != keys:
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


def _ranked(spellings: Spellings, layers: Sequence[Layer], budget: Budget) -> list[Combo]:
    """Returns the bound combos that have these spellings, in the order that resolve tries them."""
    places = [(layer, keys) for layer in layers for keys in spellings]
    places.sort(key=lambda place: spellings[place[1]])
    found = [(layer, combo) for layer, keys in places for combo in reversed(layer.keymap.at(keys))]
    budget.spend((len(places) + len(found)) * STEPS_PER_MICROSECOND)
    return [combo for layer, combo in found if layer.is_bound(combo)]


def _keys_around(
    prefix: Keys, spellings: Spellings, least: Keys, layers: Sequence[Layer], budget: Budget
) -> Iterator[Keys]:
    """Yields in order, from `least`, the starts of `prefix` and the keys under its `spellings`."""
    shorter = (spellings_in_use(prefix[:end], layers) for end in range(1, len(prefix)))
    starts = sorted(keys for each in shorter for keys in each if keys >= least)
    return heapq.merge(starts, _keys_under(spellings, least, layers, budget))


def _keys_under(
    starts: Iterable[Keys], least: Keys, layers: Sequence[Layer], budget: Budget
) -> Iterator[Keys]:
    """Yields in order, from `least`, the keys in use that have any of these starts."""
    for start in sorted(starts):
        nodes = (paid_for(layer.keymap.root.descend(max(start, least)), budget) for layer in layers)
        used = ((combo.keys for node in each for combo in node.combos[:1]) for each in nodes)
        for keys, _ in groupby(heapq.merge(*used)):
            if keys[: len(start)] != start:
                break
            yield keys


def _longer(
    length: int, starts: Iterable[Keys], layers: Sequence[Layer], budget: Budget
) -> list[Combo]:
    """Returns the bound combos that have any of these starts, and more strokes than `length`."""
    longer: list[Combo] = []
    for layer, start in product(layers, starts):
        if node := layer.keymap.node_at(start):
            for below in paid_for(islice(node.descend(), len(start) == length, None), budget):
                longer += filter(layer.is_bound, below.combos)
    return longer
