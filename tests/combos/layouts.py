"""Makes the events that a browser sends on real keyboard layouts, from the system's XKB data."""

import ctypes
import ctypes.util
from functools import cache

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
    names = (ctypes.c_char_p * 5)(b"evdev", b"pc105", *map(str.encode, LAYOUTS[name]), b"")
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
