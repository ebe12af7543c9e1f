"""Works out what a browser's key event can stand for, without knowing the keyboard's layout."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from string import ascii_uppercase
from typing import NamedTuple

from service.combos.key_names import CODE, US_SHIFTED, WINDOWS_NAMES, plain_name
from service.combos.keys import NAME_OF, NO_KEY, capitals, is_modifiers_only, joined
from service.combos.notations import Platform
from service.combos.presses import BY_PLACE, PHYSICAL, TYPED, Press, synonyms
from service.errors import InvalidRequest, excerpt

Held = tuple[str, ...]  # These are the keys of one stroke.

# Greek and Hebrew keyboards have no Latin letters, and have these signs in the places of Q and W.
_SIGNS_ON_LETTERS = {("Q", ";"), ("Q", ":"), ("Q", "/"), ("W", "'")}
# Dvorak and French keyboards type these in the places of letters. Under Ctrl, Safari reports them
# even if Option is down.
_MOVED_SIGNS = frozenset("',.;\"<>:?")

_INPUT_METHOD = 229  # This is the `keyCode` of a press that an input method has taken.
_TYPING = Press({"PROCESS": TYPED}, "PROCESS")  # It can't be skipped, so it breaks a sequence.
_LETTER_OF_KEY_CODE = {ord(letter): letter for letter in ascii_uppercase}
# Only on a Mac do these follow the layout. The last two runs of numbers are Firefox's own.
_SIGN_OF_KEY_CODE = {
    number: NAME_OF.get(sign, sign)
    for first, signs in {
        186: ";=,-./`",
        219: "[\\]'",
        58: ":;<=>?@",
        160: '^!"#$%&_()*+|-{}~',
    }.items()
    for number, sign in enumerate(signs, first)
}


class Keydown(NamedTuple):
    key: str = ""
    code: str = ""
    ctrl: bool = False
    alt: bool = False
    shift: bool = False
    meta: bool = False
    alt_graph: bool = False
    composing: bool = False
    key_code: int = 0


@lru_cache(maxsize=4096)
def press_of_event(event: Keydown, *, platform: Platform | None = None) -> Press:
    """Tries the physical key, then what it typed, and then what a US keyboard has in its place."""
    key = _Key(event, platform)
    is_taken = event.key_code == _INPUT_METHOD
    if key.typed == "DEAD" and not event.composing and (is_taken or not key.is_a_command):
        accent = joined((*key.modifiers, key.typed))
        return Press({accent: TYPED}, accent, is_skippable=True)
    if event.composing or is_taken or event.key == "Process":
        return _TYPING
    by_character, by_place = list(key.by_character()), list(key.by_place())
    usual = by_place if key.is_foreign and by_place else by_character
    to_record = joined(usual[0]) if usual else NO_KEY
    spellings: dict[str, int] = {}
    for rank, choices in (PHYSICAL, key.physical()), (TYPED, by_character), (BY_PLACE, by_place):
        for stroke in chain.from_iterable(map(synonyms, choices)):
            spellings.setdefault(stroke, rank)
    if key.us_name in WINDOWS_NAMES:
        spellings.setdefault(joined((*key.modifiers, WINDOWS_NAMES[key.us_name])), BY_PLACE)
    spellings.setdefault(to_record, BY_PLACE)
    starts_an_accent = key.typed == "DEAD" and not (event.ctrl or event.meta)
    return Press(spellings, to_record, is_modifiers_only(to_record) or starts_an_accent)


class _Key:
    """The key of an event, with its names in our spelling."""

    def __init__(self, event: Keydown, platform: Platform | None) -> None:
        event = _as_held(event, platform)
        flags = {"Ctrl": event.ctrl, "Alt": event.alt, "Shift": event.shift, "Meta": event.meta}
        flags["ALTGRAPH"] = event.alt_graph
        if event.code == "Unidentified":
            event = event._replace(code="")
        self._event = event
        self.modifiers = tuple(name for name, is_down in flags.items() if is_down)
        self.us_name = CODE.get(plain_name(event.code), "")
        self.typed = _name_of(event.key)
        if event.alt and not event.key.isascii() and self.typed in _LETTER_OF_KEY_CODE.values():
            self.typed = ""  # Option+Shift+B makes a dotless i, which must not pass for I.
        self._is_named = event.key.isascii() and (len(event.key) > 1 or event.key == " ")
        self.is_a_command = not {"Ctrl", "Alt", "Meta"}.isdisjoint(self.modifiers)
        self._on_a_mac = platform == "mac"
        # A Mac's Option key chooses characters as AltGr does, and is Alt as well.
        self._has_option = self._on_a_mac and event.alt
        self._letter = _LETTER_OF_KEY_CODE.get(event.key_code, "")

    @property
    def is_foreign(self) -> bool:
        """Tells whether what it typed is of no use for naming a shortcut."""
        event = self._event
        if self.typed in ("", "DEAD"):
            return True
        if self._is_named or event.alt_graph:
            return False
        if event.alt and self._letter not in ("", self.typed):
            return True
        if event.key.isascii():
            return False
        if self._has_option or not _is_latin(event.key[0]):
            return True
        # Option makes å of A, and ÷ of the slash. But a Swedish keyboard has a key for å.
        is_changed = event.code.startswith("Digit") or not event.key.isalpha()
        return event.alt and (event.code.startswith("Key") or (is_changed and not event.ctrl))

    def physical(self) -> Iterator[Held]:
        code = self._event.code
        if code:
            yield (*self.modifiers, f"[{code.upper()}]")
        if code.startswith("Intl") and self.us_name:  # A US keyboard has no such key.
            yield (*self.modifiers, self.us_name)

    def by_character(self) -> Iterator[Held]:
        """A modifier that only chose the character is left out first, and then kept."""
        if not self.typed:
            return
        is_on_keypad = self._event.code.startswith("Numpad") and self.us_name
        if is_on_keypad and (not self._is_named or self.typed == "Enter"):
            yield (*self.modifiers, self.us_name)  # Without Num Lock, its keys are arrows.
        if self._is_named or is_on_keypad:
            yield (*self.modifiers, self.typed)
            return
        for used_up in self._ways_to_use_up_modifiers():
            yield (*self._without(*used_up), self.typed)
        if self._event.shift and US_SHIFTED.get(self.us_name) == self.typed:
            yield (*self.modifiers, self.us_name)
        if self._is_unshifted and self.typed == self.us_name and self.typed in US_SHIFTED:
            yield (*self._without("Shift"), US_SHIFTED[self.typed])
            yield (*self.modifiers, US_SHIFTED[self.typed])
        event = self._event
        option_types = self._has_option and not (event.ctrl or event.meta)
        if option_types and not event.key.isalnum() and self.typed != self.us_name:
            yield (self.typed,)

    def by_place(self) -> Iterator[Held]:
        event, name = self._event, self._own_name or self.us_name
        is_on_a_digit = event.code.startswith("Digit")
        is_a_stray_sign = not (event.key.isalpha() or (event.ctrl and event.key in _MOVED_SIGNS))
        # These modifiers hide what the key types alone, as in AltGr+E and Ctrl+Shift+2.
        is_hidden = not self._is_named and (
            event.alt_graph
            or (is_on_a_digit and (event.shift or self._has_option))
            or (self._has_option and is_a_stray_sign and event.code.startswith("Key"))
        )
        is_a_sign_on_a_letter = (name, event.key) in _SIGNS_ON_LETTERS
        if name and (self.is_foreign or is_hidden or is_a_sign_on_a_letter):
            yield (*self.modifiers, name)
        if self.is_foreign and event.shift and name in US_SHIFTED:
            yield (*self._without("Shift"), US_SHIFTED[name])

    @property
    def _own_name(self) -> str:
        """Returns what the key types alone on its own layout, if `key_code` tells."""
        event = self._event
        sign = _SIGN_OF_KEY_CODE.get(event.key_code, "")
        # Chromium and Safari take the number from the character that Option made, if it has one.
        is_an_echo = self.typed in (sign, US_SHIFTED.get(sign))
        follows_layout = self._on_a_mac or event.code.startswith("Key")
        is_of_use = event.alt and follows_layout and not is_an_echo
        return self._letter or (sign if is_of_use else "")

    def _without(self, *used_up: str) -> Held:
        return tuple(name for name in self.modifiers if name not in used_up)

    def _ways_to_use_up_modifiers(self) -> list[Held]:
        key = self._event.key
        alt_graph = () if key.isascii() and key.isalnum() else ("ALTGRAPH",)
        if key.isupper() or (key.isascii() and key.isalpha()) or self._is_unshifted:
            return [alt_graph, ()]
        # A small letter with Shift may be due to Caps Lock, or be a sign such as the French µ.
        ways = [(*alt_graph, "Shift"), alt_graph]
        return [*(reversed(ways) if key.islower() else ways), ()]

    @property
    def _is_unshifted(self) -> bool:
        """While Command is down, a Mac reports a key as if Shift were up."""
        event = self._event
        if not (event.meta and event.shift):
            return False
        if self._on_a_mac:  # Some layouts make an exception, above all for the Help shortcut.
            return self.typed not in ("?", US_SHIFTED.get(self.us_name))
        return self.typed == self.us_name and self.typed in US_SHIFTED


def _as_held(event: Keydown, platform: Platform | None) -> Keydown:
    """Windows may report AltGr as Ctrl and Alt too, and Firefox calls a Mac's Option AltGr."""
    if not (event.alt_graph and event.alt) or platform == "linux":
        return event
    if event.ctrl and platform != "mac":
        return event._replace(ctrl=False, alt=False)
    return event._replace(alt_graph=platform == "windows")


def _name_of(key: str) -> str:
    """Returns our name for a `KeyboardEvent.key`, or nothing if it has no printable one."""
    if key == "Unidentified" or not key.isprintable():
        return ""
    if len(key) > 1 and ("+" in key or " " in key):
        raise InvalidRequest("not_one_key", "key", text=excerpt(key))
    name = capitals({" ": "Space", "OS": "Meta"}.get(key, key))
    return NAME_OF.get(name, name)


def _is_latin(character: str) -> bool:
    return character <= "\xff" or unicodedata.name(character, "").startswith("LATIN")
