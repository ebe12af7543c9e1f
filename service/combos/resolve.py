"""Looks keys up in layered keymaps, of which the earliest wins."""

import heapq
from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple

from service.combos.keymap import Combo
from service.combos.keys import Keys, bag_of
from service.combos.layers import Layer, leader_at, nodes_at, winner_at
from service.combos.presses import Press, Spellings, best_active_spelling, known_spellings, recorded

Preference = Literal["longest", "precedence"]

MAX_NEXT = 100
MAX_SIMILAR = 20
MAX_INACTIVE = 20


class Resolution(NamedTuple):
    keys: Keys
    combo: Combo | None
    next: list[str]
    similar: list[Combo]
    inactive: list[Combo] | None
    truncated: bool


def resolve(
    presses: Sequence[Press],
    layers: Sequence[Layer],
    *,
    any_order: bool = False,
    prefer: Preference = "longest",
    explain: bool = False,
) -> Resolution:
    keys = recorded(presses)
    spellings: Spellings = {keys: ()}
    if any(press.is_skippable or len(press.spellings) > 1 for press in presses):
        spellings = known_spellings(presses, layers)
        keys = best_active_spelling(spellings, layers) or keys
    combo = winner_at(keys, layers)
    similar = [] if combo else _similar(keys, layers)
    following = sorted(
        {stroke for each in spellings for layer in layers for stroke in _next_strokes(each, layer)}
    )
    if prefer == "precedence" and combo:
        # The leading combo either fires at once, or makes the caller wait for its next stroke.
        combo, following = (combo, []) if leader_at(keys, layers) is combo else (None, following)
    if any_order and len(similar) == 1:
        combo = similar.pop()
    inactive = _inactive(spellings, layers) if explain else []
    return Resolution(
        keys,
        combo,
        following[:MAX_NEXT],
        similar[:MAX_SIMILAR],
        inactive[:MAX_INACTIVE] if explain else None,
        len(following) > MAX_NEXT or len(similar) > MAX_SIMILAR or len(inactive) > MAX_INACTIVE,
    )


def _inactive(spellings: Spellings, layers: Sequence[Layer]) -> list[Combo]:
    """Those that have these very keys come before those that go on."""
    found = [
        (len(combo.keys) > len(keys), combo)
        for keys in spellings
        for layer, node in nodes_at(keys, layers)
        for combo in islice(layer.held_back_from(node), MAX_INACTIVE + 1)
    ]
    return [combo for _, combo in sorted(found, key=lambda pair: pair[0])]


def _next_strokes(keys: Keys, layer: Layer) -> Iterable[str]:
    node = layer.keymap.node_at(keys)
    if not (node and node.children):
        return ()
    return islice(
        (s for s, child in node.sorted_children() if layer.has_active_combo(child)), MAX_NEXT + 1
    )


def _similar(keys: Keys, layers: Sequence[Layer]) -> list[Combo]:
    bag = bag_of(keys)
    others = groupby(heapq.merge(*(layer.keymap.with_bag(bag) for layer in layers)))
    winners = (winner_at(other, layers) for other, _ in others)
    return list(islice(filter(None, winners), MAX_SIMILAR + 1))
