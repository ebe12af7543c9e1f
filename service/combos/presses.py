"""Matches key presses to the strokes of combos. One press can have several spellings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, islice, product
from typing import NamedTuple

from service.combos import key_names
from service.combos.keys import MODIFIERS, Keys, is_modifiers_only, joined
from service.combos.layers import Layer, nodes_at
from service.solver.budget import STEPS_PER_MICROSECOND

# A combo keeps the name that it was registered with, so a look-up tries both names of these keys.
_PAIRS = key_names.WINDOWS_NAMES | {"ALTGRAPH": "ALTGR", "PAUSEBREAK": "PAUSE"}
_OTHER_NAME = _PAIRS | {other: name for name, other in _PAIRS.items()}
_PLACES = {key: f"[{code.upper()}]" for code, key in reversed(key_names.CODE.items())}
_MAX_SYNONYMS = 8


# The ranks of a spelling: by the physical key, by what it typed, or by its place on a US keyboard.
PHYSICAL, TYPED, BY_PLACE, _PASSED_OVER = range(4)

Spellings = dict[Keys, tuple[int, ...]]  # It gives each spelling's rank for each press.


class Press(NamedTuple):
    spellings: Mapping[str, int]  # These are the strokes that it can stand for, with their ranks.
    recorded: str  # This is the one to save, for a new combo.
    is_skippable: bool = False  # It may be passed over, as a lone modifier may.


@lru_cache(maxsize=4096)
def press_of(stroke: str, *, is_a_place: bool = False, in_a_stream: bool = False) -> Press:
    """`is_a_place` says that the stroke names a key by its place, as a browser's `code` does."""
    held = stroke.split("+")
    spellings = dict.fromkeys(synonyms(held), TYPED)
    if is_a_place:
        place = joined(key if key in MODIFIERS else _PLACES.get(key, key) for key in held)
        spellings.setdefault(place, BY_PLACE)
    return Press(spellings, stroke, in_a_stream and is_modifiers_only(stroke))


def synonyms(held: Iterable[str]) -> Iterator[str]:
    """Yields the stroke of the keys as they are named, and then by their other names."""
    names = [(key, _OTHER_NAME[key]) if key in _OTHER_NAME else (key,) for key in held]
    return map(joined, islice(product(*names), _MAX_SYNONYMS))


def known_spellings(
    presses: Iterable[Press], layers: Sequence[Layer], before: Spellings | None = None
) -> Spellings:
    """Returns each way to spell the presses that some combo starts with."""
    known = before or {(): ()}
    for press in presses:
        following: Spellings = {}
        for keys, ranks in known.items():
            layers[0].budget.spend(STEPS_PER_MICROSECOND + len(ranks))
            for stroke, rank in press.spellings.items():
                if nodes_at(longer := (*keys, stroke), layers):
                    following.setdefault(longer, (*ranks, rank))
            if press.is_skippable:
                following.setdefault(keys, (*ranks, _PASSED_OVER))
        known = following
    return {keys: ranks for keys, ranks in known.items() if keys}


def best_active_spelling(spellings: Spellings, layers: Sequence[Layer]) -> Keys | None:
    """Returns the spelling of the best rank that is, or starts, a combo whose condition holds.

    Among those of one rank, such as `?` and `Shift+/`, the earliest layer decides.
    """
    for _, group in groupby(sorted(spellings, key=spellings.__getitem__), spellings.__getitem__):
        for layer, keys in product(layers, group):
            if any(layer.has_active_combo(node) for _, node in nodes_at(keys, [layer])):
                return keys
    return None


def recorded(presses: Sequence[Press]) -> Keys:
    """Leaves out the modifiers and dead keys that went down on the way to a key."""
    *earlier, last = presses
    strokes = [press.recorded for press in earlier if not press.is_skippable]
    is_on_the_way = strokes and last.is_skippable and is_modifiers_only(last.recorded)
    return tuple(strokes if is_on_the_way else [*strokes, last.recorded])
