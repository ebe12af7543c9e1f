"""Reads the many ways that people write key strokes into one standard spelling."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice

from service.errors import InvalidRequest, excerpt, read_each

Keys = tuple[str, ...]  # Each is a stroke in the standard spelling, such as "Ctrl+K".
Notation = Callable[[str], Iterator[str]]  # It yields the strokes that a text holds.

MODIFIERS = ("Ctrl", "Alt", "Shift", "Meta")
MAX_STROKE_CHARACTERS = 128

_ALIASES = {
    "Ctrl": "Control ⌃",
    "Alt": "Option ⌥",
    "Shift": "Mayús Mayus ⇧",
    "Meta": "Cmd Command Win Super ⌘",
    "Escape": "Esc",
    "Enter": "Return Intro",
    "Delete": "Del Supr",
    "Backspace": "⌫ Retroceso",
    "Space": "Espacio",
    "Up": "ArrowUp ↑ Arriba",
    "Down": "ArrowDown ↓ Abajo",
    "Left": "ArrowLeft ← Izquierda",
    "Right": "ArrowRight → Derecha",
    "PageUp": "PgUp",
    "PageDown": "PgDn",
    "Home": "Inicio",
    "End": "Fin",
    "Insert": "Ins",
    "Plus": "+",
}
NAME_OF = {
    alias.upper(): name for name, others in _ALIASES.items() for alias in [name, *others.split()]
}
_RANK = {name: rank for rank, name in enumerate(MODIFIERS)}
NO_KEY = "UNIDENTIFIED"  # A browser sends this for a key that it doesn't know.
# A scan may skip these: the W3C's modifier and lock keys, their older names, and dead keys.
_SKIPPABLE = frozenset(MODIFIERS) | {
    *("ALTGRAPH", "ALTGR", "CAPSLOCK", "FN", "FNLOCK", "HYPER", "NUMLOCK", "OS", "SCROLLLOCK"),
    *("SYMBOL", "SYMBOLLOCK", "DEAD", NO_KEY),
}
_UNPRINTABLE = ""  # No combo has this stroke, so it matches nothing.
_SYMBOLS = "⌃⌥⇧⌘"
_WORDS = "|".join(alias for alias, name in NAME_OF.items() if name in _RANK and alias.isalpha())


def _key_pattern(comma: str) -> re.Pattern[str]:
    """Matches one key in upper-case text and, if the stroke goes on, what joins it to the next key.

    A + after a symbol is the plus key if another stroke of symbols follows, as in `⌘+ ⌘-`.
    `comma` is empty if a comma doesn't end a key's name.
    """
    return re.compile(
        rf"""
          ([{_SYMBOLS}]) ((?!\+\s+(?:\1|[{_SYMBOLS}]+[^\s+{_SYMBOLS}]))\s*\+\s*|-|) (?=\S)
        | ({_WORDS}) (\s*\+\s*|-) (?=\S)
        | (?!(?:{_WORDS})-) (PAGE\s+(?:UP|DOWN)|[^\s+{comma}]++|[+{comma}])
          (?: (\+)(?=\S) | (?![^\s{comma}]) | (?<=,)(?!\+) )
        """,
        re.VERBOSE,
    )


_KEY = _key_pattern(",")
_KEY_WITH_COMMAS = _key_pattern("")
# A last comma after the comma key has nothing to part, so `,,` is that key twice.
_BETWEEN_STROKES = re.compile(r"(?:(?<!,),|,(?!\Z))?\s*")


def parse_keys(
    keys: str | Sequence[str],
    max_strokes: int,
    min_strokes: int = 1,
    notation: Notation | None = None,
) -> Keys:
    """Reads a list that has one stroke in each item, or a string of strokes."""
    if isinstance(keys, str):
        if len(keys) > max_strokes * (MAX_STROKE_CHARACTERS + 1):
            raise InvalidRequest("keys_too_long", most=max_strokes)
        strokes = list(islice((notation or _strokes_in)(keys), max_strokes + 1))
    else:
        strokes = read_each(partial(_list_item, notation=notation), keys[: max_strokes + 1])
    if len(strokes) > max_strokes:
        raise InvalidRequest("too_many_strokes", most=max_strokes)
    if len(strokes) < min_strokes:
        raise InvalidRequest("no_strokes")
    return tuple(strokes)


def spaced_strokes(text: str) -> Iterator[str]:
    """The default notation, except that only spaces part strokes."""
    return _strokes_in(text, _KEY_WITH_COMMAS)


def is_modifiers_only(stroke: str) -> bool:
    return _SKIPPABLE.issuperset(stroke.split("+"))


def parse_stream(keys: Sequence[str], max_strokes: int) -> Keys:
    """Reads a stream of strokes. A key with no printable name matches nothing."""
    if len(keys) > max_strokes:
        raise InvalidRequest("too_many_strokes", most=max_strokes)
    return tuple(read_each(_stream_item, keys))


def with_plus_signs(keys: Keys) -> Keys:
    """Guesses what was meant if each + was turned into a space, as happens in a URL."""
    strokes, held = [], list[str]()
    for at, stroke in enumerate(keys, 1):
        held += stroke.split("+")
        if stroke not in MODIFIERS or at == len(keys):
            strokes.append(stroke_of(tuple(held)))
            held = []
    return tuple(strokes)


def bag_of(keys: Keys) -> str:
    """Returns the keys as a sorted multiset, which ignores their order and their grouping."""
    return "+".join(sorted("+".join(keys).split("+")))


def _stream_item(text: str) -> str:
    try:
        return _list_item(text)
    except InvalidRequest:
        if text and text.isprintable():
            raise
        return _UNPRINTABLE


def _list_item(text: str, notation: Notation | None = None) -> str:
    if len(text) > MAX_STROKE_CHARACTERS:
        raise stroke_too_long(text)
    return _only_stroke(text, notation) if notation else _short_list_item(text)


@lru_cache(maxsize=4096)
def _short_list_item(text: str) -> str:
    # Browsers name the space bar " ", so "Ctrl+ " is Ctrl and the space bar.
    if text == " " or (text.endswith("+ ") and text[-3:-2] not in ("", " ", "+")):
        text = text[:-1] + "Space"
    return _only_stroke(text, _strokes_in)


def _only_stroke(text: str, notation: Notation) -> str:
    strokes = list(notation(text))
    if len(strokes) != 1:
        raise InvalidRequest("not_one_stroke", text=excerpt(text), found=len(strokes))
    return strokes[0]


def _strokes_in(text: str, key_pattern: re.Pattern[str] = _KEY) -> Iterator[str]:
    if not text.isascii():
        text = re.sub(r"[^\s,]+", lambda word: capitals(word[0]), text)
    else:
        text = text.upper()
    text = text.rstrip()
    held: list[str] = []
    at = start = len(text) - len(text.lstrip())
    while at < len(text):
        key = key_pattern.match(text, at)
        if key is None:
            raise InvalidRequest("half_a_stroke", text=excerpt(text[start:]))
        at = key.end()
        if at - start > MAX_STROKE_CHARACTERS:
            raise stroke_too_long(text[start:at])
        symbol, _, modifier, _, other, plus = key.groups()
        if (symbol or modifier) in held and any(map(str.isspace, text[start:at])):
            raise InvalidRequest("one_stroke_or_two", text=excerpt(text[start:]))
        held.append(symbol or modifier or other)
        if other and not plus:
            yield stroke_of(tuple(held))
            held = []
            between = _BETWEEN_STROKES.match(text, at)
            assert between
            at = start = between.end()


def capitals(word: str) -> str:
    if len(word) > MAX_STROKE_CHARACTERS:
        raise stroke_too_long(word)
    # ß is a key of its own, so a character with no single capital stays as it is.
    composed = unicodedata.normalize("NFC", word)
    upper = "".join(c.upper() if len(c.upper()) == 1 else c for c in composed)
    return unicodedata.normalize("NFC", upper)


@lru_cache(maxsize=4096)
def stroke_of(held: tuple[str, ...]) -> str:
    stroke = joined(NAME_OF.get("".join(key.split()), key) for key in held)
    if len(stroke) > MAX_STROKE_CHARACTERS:
        raise stroke_too_long(stroke)
    if not stroke.isprintable():
        raise InvalidRequest("unprintable_stroke", text=excerpt(stroke))
    return stroke


def joined(names: Iterable[str]) -> str:
    """Makes a stroke of keys that already have their standard names."""
    return "+".join(sorted(set(names), key=lambda name: (_RANK.get(name, len(_RANK)), name)))


def stroke_too_long(stroke: str) -> InvalidRequest:
    return InvalidRequest("stroke_too_long", most=MAX_STROKE_CHARACTERS, text=excerpt(stroke))
