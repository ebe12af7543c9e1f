"""Makes the events that browsers send on real keyboard layouts, from the system's XKB data.

The Mac's rules follow Chromium's keyboard_code_conversion_mac.mm, Firefox's TextInputHandler.mm
and WebKit's PlatformEventFactoryMac.mm. XKB's Macintosh variants stand in for Apple's layouts.
"""

import ctypes
import ctypes.util
from functools import cache
from itertools import product
from typing import NamedTuple

from tests.support import require_file

LAYOUTS = {
    "US": ("us", ""),
    "Dvorak": ("us", "dvorak"),
    "British": ("gb", ""),
    "French": ("fr", ""),
    "German": ("de", ""),
    "Swiss": ("ch", ""),
    "Spanish": ("es", ""),
    "Polish": ("pl", ""),
    "Russian": ("ru", ""),
    "Greek": ("gr", ""),
    "Hebrew": ("il", ""),
    "Arabic": ("ara", ""),
}
MAC_LAYOUTS = {
    "US Mac": ("us", "mac"),
    "Dvorak Mac": ("us", "dvorak-mac"),
    "British Mac": ("gb", "mac"),
    "French Mac": ("fr", "mac"),
    "German Mac": ("de", "mac"),
    "Spanish Mac": ("es", "mac"),
    "Russian Mac": ("ru", "mac"),
}
MAC_BROWSERS = ["chromium", "firefox", "safari"]
# Each is a platform, a browser and a layout. Older browsers on Windows add Ctrl and Alt to AltGr.
KEYBOARDS = [
    *product(["linux"], ["any"], LAYOUTS),
    *product(["windows"], ["any", "older"], LAYOUTS),
    *product(["mac"], MAC_BROWSERS, MAC_LAYOUTS),
]


def _letters(row):
    return [f"Key{letter}" for letter in row]


# Each row of keys follows the XKB number of its first.
_ROWS = {
    10: [*(f"Digit{digit}" for digit in "1234567890"), "Minus", "Equal"],
    24: [*_letters("QWERTYUIOP"), "BracketLeft", "BracketRight"],
    38: [*_letters("ASDFGHJKL"), "Semicolon", "Quote", "Backquote"],
    51: ["Backslash", *_letters("ZXCVBNM"), "Comma", "Period", "Slash"],
    94: ["IntlBackslash"],
}
_DEAD_KEYSYMS = range(0xFE50, 0xFE94)


@cache
def key_events(name):
    """Returns an event for each key at each level: plain, Shift, AltGr, and both."""
    require_file("/usr/share/X11/xkb/symbols")
    xkb = ctypes.CDLL(ctypes.util.find_library("xkbcommon"))
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_names.restype = ctypes.c_void_p
    names = (ctypes.c_char_p * 5)(
        b"evdev", b"pc105", *map(str.encode, (LAYOUTS | MAC_LAYOUTS)[name]), b""
    )
    context = ctypes.c_void_p(xkb.xkb_context_new(0))
    keymap = ctypes.c_void_p(xkb.xkb_keymap_new_from_names(context, names, 0))
    events, keysyms = [], ctypes.POINTER(ctypes.c_uint32)()
    for first, codes in _ROWS.items():
        for number, code in enumerate(codes, first):
            for level in range(4):
                asked = (keymap, number, 0, level, ctypes.byref(keysyms))
                if not xkb.xkb_keymap_key_get_syms_by_level(*asked):
                    continue
                point = xkb.xkb_keysym_to_utf32(keysyms[0])
                key = "Dead" if keysyms[0] in _DEAD_KEYSYMS else chr(point) if point else None
                if key:
                    held = {"shift": level % 2 == 1, "alt_graph": level > 1}
                    events.append({"key": key, "code": code, **held})
    return events


class Pressed(NamedTuple):
    held: frozenset  # These are the modifiers that are really down.
    levels: dict  # It has what the key types, by whether Shift and AltGr or Option are down.
    event: dict


def presses(platform, browser, layout):
    """Yields each key under each set of modifiers."""
    keys = {}
    for each in key_events(layout):
        keys.setdefault(each["code"], {})[each["shift"], each["alt_graph"]] = each["key"]
    names = ["ctrl", "alt", "shift", "meta"] + ["alt_graph"] * (platform != "mac")
    for (code, levels), downs in product(keys.items(), product([False, True], repeat=len(names))):
        flags = dict(zip(names, downs, strict=True))
        held = frozenset(name for name in names if flags[name])
        if platform == "windows" and "alt_graph" in held and held & {"ctrl", "alt"}:
            continue  # To Windows, AltGr already is Ctrl and Alt.
        report = _on_a_mac if platform == "mac" else _on_a_pc
        event = flags | report(browser, code, levels, held)
        if event["key"]:
            yield Pressed(held, levels, event | {"code": code})


def _on_a_pc(browser, code, levels, held):
    key = levels.get(("shift" in held, "alt_graph" in held))
    added = {"ctrl": True, "alt": True} if browser == "older" and "alt_graph" in held else {}
    return {"key": key, "key_code": _key_code(code, [levels[False, False]], {}), **added}


def _on_a_mac(browser, code, levels, held):
    shift, option = "shift" in held, "alt" in held
    plain, without_option = levels[False, False], levels.get((shift, False))
    typed = levels.get((shift and "meta" not in held, option))
    if browser == "firefox":
        number = _key_code(code, [plain, levels.get((True, False))], _FIREFOX_NUMBERS)
        return {"key": typed, "key_code": number, "alt_graph": option}
    if "ctrl" in held:  # The press itself makes a control character, which has no number.
        key = without_option if browser == "safari" else typed
        return {"key": key, "key_code": _key_code(code, [without_option], _NUMBERS)}
    return {"key": typed, "key_code": _key_code(code, [typed, without_option], _NUMBERS)}


_SIGN_KEYS = {
    "Semicolon": (186, ";:"),
    "Equal": (187, "=+"),
    "Comma": (188, ",<"),
    "Minus": (189, "-_"),
    "Period": (190, ".>"),
    "Slash": (191, "/?"),
    "Backquote": (192, "`~"),
    "BracketLeft": (219, "[{"),
    "Backslash": (220, "\\|"),
    "BracketRight": (221, "]}"),
    "Quote": (222, "'\""),
    "IntlBackslash": (192, ""),
}
_NUMBERS = {sign: number for number, signs in _SIGN_KEYS.values() for sign in signs}
_FIREFOX_NUMBERS = (
    _NUMBERS
    | {sign: ord(sign) for sign in ":;<=>?@"}
    | {sign: number for number, sign in enumerate('^!"#$%&_()*+|-{}~', 160)}
)


def _key_code(code, characters, numbers):
    """The first character that has a number gives it, or else the key's place does."""
    for character in () if code.startswith("Digit") else filter(None, characters):
        if len(character) == 1 and character.isascii() and character.isalpha():
            return ord(character.upper())
        if character in numbers:
            return numbers[character]
    return _SIGN_KEYS[code][0] if code in _SIGN_KEYS else ord(code[-1])
