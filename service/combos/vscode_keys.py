"""Writes keys by the names that VS Code reads."""

from service.combos.key_names import US_SHIFTED
from service.combos.keys import MODIFIERS, Keys

# VS Code names a key by what it types without Shift, and these are a US keyboard's.
_UNSHIFTED = {shifted: key for key, shifted in US_SHIFTED.items()}
# It knows these keys only by their place, which it writes in square brackets.
_SCAN_CODES = """Hyper Fn FnLock Suspend Resume Turbo Sleep WakeUp Power PrintScreen IntlBackslash
IntlHash IntlRo IntlYen KanaMode Convert NonConvert Lang1 Lang2 Lang3 Lang4 Lang5 Open Help Select
Again Undo Cut Copy Paste Find Abort Props NumpadEnter NumpadEqual NumpadParenLeft NumpadParenRight
NumpadBackspace NumpadMemoryStore NumpadMemoryRecall NumpadMemoryClear NumpadMemoryAdd
NumpadMemorySubtract NumpadClearEntry BrightnessUp BrightnessDown MediaPlay MediaRecord
MediaFastForward MediaRewind Eject LaunchApp1 SelectTask LaunchScreenSaver BrowserStop
BrowserRefresh BrowserFavorites ZoomToggle MailReply MailForward MailSend"""
_RENAMED = {code.lower(): f"[{code}]" for code in _SCAN_CODES.split()} | {
    "pause": "pausebreak",
    "hiragana": "[Lang4]",
    "katakana": "[Lang3]",
}


def vscode_keys(keys: Keys) -> str:
    """A stroke that VS Code has no name for keeps ours, which VS Code binds to no key."""
    return " ".join(_renamed(stroke) or _lower(stroke) for stroke in keys)


def has_other_names(keys: Keys) -> bool:
    return any(map(_renamed, keys))


def _renamed(stroke: str) -> str | None:
    *held, key = stroke.split("+")
    if key in _UNSHIFTED:
        held, name = [*held, "Shift"], _UNSHIFTED[key]
    else:
        name = _RENAMED.get(key.lower().replace("_", ""), "")
    if not name or not set(held) <= set(MODIFIERS):
        return None
    return "+".join([*(each.lower() for each in MODIFIERS if each in held), name])


def _lower(stroke: str) -> str:
    """Outside ASCII, a lower-case letter may not have the same capital."""
    return stroke.lower() if stroke.isascii() else stroke
