"""Looks keys up in layered keymaps, of which the earliest wins."""

from collections.abc import Sequence
from typing import NamedTuple

from service.solver.combos.keymap import Combo, Keymap
from service.solver.combos.keys import Keys, bag_of

MAX_NEXT = 100
MAX_SIMILAR = 20


class Resolution(NamedTuple):
    combo: Combo | None
    next: list[str]
    similar: list[Combo]
    truncated: bool


def resolve(keys: Keys, layers: Sequence[Keymap], any_order: bool) -> Resolution:
    combo = _first(keys, layers)
    similar = [] if combo else _similar(keys, layers)
    if any_order and len(similar) == 1:
        combo = similar.pop()
    onward = sorted({s for layer in layers for s in layer.next_strokes(keys, MAX_NEXT + 1)})
    truncated = len(onward) > MAX_NEXT or len(similar) > MAX_SIMILAR
    return Resolution(combo, onward[:MAX_NEXT], similar[:MAX_SIMILAR], truncated)


def _first(keys: Keys, layers: Sequence[Keymap]) -> Combo | None:
    for layer in layers:
        if combo := layer.get(keys):
            return combo
    return None


def _similar(keys: Keys, layers: Sequence[Keymap]) -> list[Combo]:
    bag = bag_of(keys)
    others = {other for layer in layers for other in layer.with_bag(bag)[: MAX_SIMILAR + 1]}
    return [combo for other in sorted(others) if (combo := _first(other, layers))]
