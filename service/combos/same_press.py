"""Finds the spellings that one press on a US keyboard has, such as `Ctrl+{` and `Ctrl+Shift+[`."""

from collections.abc import Sequence
from functools import cache, lru_cache

from service.combos.events import Keydown, press_of_event
from service.combos.key_names import CODE, US_SHIFTED
from service.combos.keys import MODIFIERS, Keys, is_modifiers_only
from service.combos.layers import Layer
from service.combos.presses import Press, Spellings, known_spellings, press_of


def spellings_in_use(keys: Keys, layers: Sequence[Layer]) -> Spellings:
    """Returns the ways to spell the keys that some combo starts with, ranked as resolve does."""
    return known_spellings(map(_us_press, keys), layers) if keys else {(): ()}


@lru_cache(maxsize=4096)
def _us_press(stroke: str) -> Press:
    """A stroke that no one key of a US keyboard makes has only its key's other names."""
    held = stroke.split("+")
    for code in _codes_by_name().get(held[-1], ()):
        for shift in ("Shift" in held, True):
            press = _press(code, "Ctrl" in held, "Alt" in held, shift, "Meta" in held)
            if stroke in press.spellings:
                return press
    return press_of(stroke)


def _press(code: str, ctrl: bool, alt: bool, shift: bool, meta: bool) -> Press:
    name = CODE[code]
    key = US_SHIFTED.get(name, name) if shift else name.lower() if len(name) == 1 else name
    # The table of codes is in lower case, and a key on the keypad is known by its code alone.
    typed = "" if code.startswith("numpad") else "+" if key == "Plus" else key
    event = Keydown(key=typed, code=code.title(), ctrl=ctrl, alt=alt, shift=shift, meta=meta)
    return press_of_event(event)


@cache
def _codes_by_name() -> dict[str, list[str]]:
    codes: dict[str, list[str]] = {}
    for code in (code for code, name in CODE.items() if not is_modifiers_only(name)):
        presses = (_press(code, False, False, shift, False) for shift in (False, True))
        names = {name for press in presses for s in press.spellings for name in s.split("+")}
        for name in names.difference(MODIFIERS):
            codes.setdefault(name, []).append(code)
    return codes
