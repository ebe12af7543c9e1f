"""Reads the notations of Emacs, Vim and Helix, which write modifiers as prefixes, as in `C-x`."""

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from service.combos import key_names
from service.combos.key_names import Table, plain_name
from service.combos.keys import (
    MAX_STROKE_CHARACTERS,
    MODIFIERS,
    capitals,
    stroke_of,
    stroke_too_long,
)
from service.errors import InvalidRequest, excerpt

MAX_REPEATED = 128  # This is the most strokes that a word such as Emacs's `3*ab` stands for.

_CONTROL_KEYS = {0x09: "Tab", 0x0D: "Enter", 0x1B: "Escape", 0x20: "Space"}


def key_named(name: str, table: Table, *, single_characters: bool = True) -> str:
    if key := table.get(plain_name(name)) if len(name) > 1 else table.get(name):
        return key
    if len(name) == 1 and single_characters:
        return capitals(name)
    raise InvalidRequest("unknown_key_name", text=excerpt(name))


def character(code: int) -> str:
    if code > sys.maxunicode or not chr(code).isprintable():
        raise InvalidRequest("no_key_for_code", code=excerpt(f"{code:#x}"))
    return _CONTROL_KEYS.get(code, chr(code))


@dataclass(frozen=True)
class _Prefixed:
    """Reads one stroke. A capital letter means Shift, unless one of `caseless_after` is held."""

    prefixes: Mapping[str, str]
    names: Table
    caseless_after: frozenset[str] = frozenset({"Ctrl"})

    def stroke(self, word: str) -> str:
        if len(word) > MAX_STROKE_CHARACTERS:
            raise stroke_too_long(word)
        held = []
        while True:
            word = word[1:-1] if len(word) > 2 and word[0] + word[-1] == "<>" else word
            prefix, _, after = word.partition("-")
            if not (after and prefix in self.prefixes):
                break
            held.append(self.prefixes[prefix])
            word = after
        is_capital = len(word) == 1 and word.isupper()
        if is_capital and self.caseless_after.isdisjoint(held):
            held.append("Shift")
        key = key_named(word, self.names)
        return stroke_of((*held, *(key.split("+") if len(key) > 1 else [key])))


def _name_of_code(code: int, names: Mapping[int, str]) -> str:
    """Writes a character's code as Emacs and Vim both would write its key."""
    if name := names.get(code) or _CONTROL_KEYS.get(code):
        return name
    return f"C-{chr(code + 0x40)}" if code < 0x20 else character(code)


_HELIX = _Prefixed(
    {"C": "Ctrl", "A": "Alt", "S": "Shift", "Cmd": "Meta", "Win": "Meta"}
    | {name: name for name in MODIFIERS},
    key_names.HELIX,
    caseless_after=frozenset(),
)


def helix(text: str) -> Iterator[str]:
    return (_HELIX.stroke(word[0]) for word in re.finditer(r"\S+", text))


_EMACS = _Prefixed(
    {"C": "Ctrl", "M": "Alt", "A": "Alt", "S": "Shift", "s": "Meta", "H": "HYPER"},
    key_names.EMACS_EVENTS,
)
_EMACS_WORD = re.compile(
    r"(?:;;|REM(?!\S)).* | ( <(?:\w-){1,6}>> | <[^\s<>][^>\t\n\f]{0,99}> | \S+ )", re.VERBOSE
)
_EMACS_PARTS = re.compile(r"(?:([0-9]+)\*(?=.))? ((?:[ACHMsS]-(?=.))*) (.+)", re.VERBOSE)
_OTHER_NOTATION = re.compile(r"(?i)(?:ctrl|control|alt|shift|meta|cmd|super)[-+].+|[a-z][-+].")
_EMACS_NAMES = ("NUL", "RET", "LFD", "TAB", "ESC", "SPC", "DEL")


def emacs(text: str) -> Iterator[str]:
    """Reads what Emacs's `kbd` reads."""
    strokes: list[str] = []
    for word in filter(None, (match[1] for match in _EMACS_WORD.finditer(text))):
        if len(word) > MAX_STROKE_CHARACTERS:
            raise stroke_too_long(word)
        parts = _EMACS_PARTS.fullmatch(word)
        assert parts
        times = int(parts[1] or 1)
        names = _emacs_names(parts[2], parts[3], is_command=strokes == ["Alt+X"])
        if times * len(names) > MAX_REPEATED:
            raise InvalidRequest("repeated_too_often", text=excerpt(word), most=MAX_REPEATED)
        strokes = list(map(_EMACS.stroke, names)) * times
        yield from strokes


def _emacs_names(prefixes: str, rest: str, *, is_command: bool) -> list[str]:
    """Splits a word into its strokes. After `M-x`, even `undo` is letters to type."""
    if re.fullmatch(r"\^.", rest):
        return [f"{prefixes}C-{rest[1]}"]
    if re.fullmatch(r"\\[0-7]+", rest):
        return [prefixes + _name_of_code(int(rest[1:], 8), {0x7F: "DEL"})]
    if prefixes == "M-" and re.fullmatch("-?[0-9]+", rest):
        return [prefixes + digit for digit in rest]
    if not prefixes and re.fullmatch("<<.+>>", rest):
        return ["M-x", *rest[2:-2], "RET"]
    if prefixes or rest in _EMACS_NAMES or re.fullmatch("<.+>", rest):
        return [prefixes + rest]
    # Emacs would type `f1` or `Ctrl+X` letter by letter, but that is never what was meant.
    is_key = plain_name(rest) in key_names.EMACS or _OTHER_NOTATION.fullmatch(rest)
    return [rest] if is_key and not is_command else list(rest)


_VIM_PREFIXES = {"C": "Ctrl", "S": "Shift", "M": "Alt", "A": "Alt", "D": "Meta", "T": "Meta"}
_VIM = _Prefixed(
    {case(name): key for name, key in _VIM_PREFIXES.items() for case in (str.upper, str.lower)},
    key_names.VIM,
)
_VIM_MANUAL = _Prefixed(
    {"ctrl": "Ctrl", "shift": "Shift", "alt": "Alt", "meta": "Alt"},
    key_names.VIM,
    caseless_after=frozenset(MODIFIERS),
)
_VIM_STROKE = re.compile(
    r"""\s*+ (?:
      < (?P<prefixes> (?:\w-){0,6} ) (?:
          (?i:char)- (?P<code> \w{1,30} )
        | t_ (?P<termcap> \S\S )
        | (?P<name> \w{2,30} (?:-\w{1,30}){0,6} | (?<=-). )
      ) >
    | (?P<modifiers> (?i: (?:ctrl|shift|alt|meta)- ){1,4} )
      (?P<key> <\w{2,30}> | [^\W_]{1,30} | \S )
    | (?P<tag> _CTRL- )
    | (?P<character> \S )
    )""",
    re.VERBOSE,
)
_VIM_CODE = re.compile(r"(?i)0x([0-9a-f]+)|0([0-7]+)|([0-9]+)")
_VIM_MOUSE = re.compile(r"(?i)mouse|scrollwheel|(?:left|middle|right)(?:drag|release)")
_TAG_SEPARATOR = re.compile(r"_(?=\S)")


def vim(text: str) -> Iterator[str]:
    """Reads what `:map` reads, and the `CTRL-W` of Vim's manual."""
    at = 0
    while match := _VIM_STROKE.match(text, at):
        at = match.end()
        if match["character"]:
            yield _VIM.stroke(match["character"])
        elif match["tag"]:
            raise InvalidRequest("vim_help_tag")
        elif key := match["key"]:
            if not _is_vim_name(key):  # `CTRL-Wj` is two strokes.
                key, at = key[0], match.start("key") + 1
            yield _VIM_MANUAL.stroke(match["modifiers"].lower() + key)
            at += bool(_TAG_SEPARATOR.match(text, at))  # So is the help tag `CTRL-W_j`.
        else:
            yield _VIM.stroke(match["prefixes"] + _name_in_brackets(match))


def _is_vim_name(word: str) -> bool:
    """Includes names that Vim lacks, so that they are refused rather than spelled out."""
    name = plain_name(word)
    is_known = name in key_names.VIM or name in key_names.PRINTED
    return is_known or word[0] == "<" or bool(_VIM_MOUSE.search(word))


def _name_in_brackets(match: re.Match[str]) -> str:
    if termcap := match["termcap"]:
        return key_names.TERMCAP.get(termcap, f"t_{termcap}")
    if not match["code"]:
        return match["name"].replace(" ", "Space")
    if not (digits := _VIM_CODE.fullmatch(match["code"])):
        raise InvalidRequest("vim_code_needed", text=excerpt(match[0].strip()))
    code = int(digits[1], 16) if digits[1] else int(digits[2], 8) if digits[2] else int(digits[3])
    return _name_of_code(code, {0x08: "BS", 0x7F: "Del"})
