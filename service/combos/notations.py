"""Reads keys as editors, manuals and browsers write them, into our one spelling."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from service.combos import editors, key_names
from service.combos.editors import character, key_named
from service.combos.key_names import Table, plain_name
from service.combos.keys import (
    MAX_STROKE_CHARACTERS,
    MODIFIERS,
    Keys,
    Notation,
    capitals,
    parse_keys,
    spaced_strokes,
    stroke_of,
)
from service.errors import InvalidRequest, excerpt
from service.solver.budget import STEPS_PER_MICROSECOND

NotationName = Literal["printed", "emacs", "vim", "helix", "jetbrains", "code"]
Platform = Literal["windows", "linux", "mac"]

_HELD = (*MODIFIERS, "ALTGRAPH", "FN", "MOD")
_PRIMARY_MODIFIER = re.compile(
    r"(?i)(?<![\w$])(?:\$?mod|(?:cmd|command)or(?:ctrl|control)|ctrlorcmd|ctrlcmd|primary|accel)\b"
)


@dataclass(frozen=True)
class _Joined:
    """A notation that joins names with +, and puts commas or spaces between strokes."""

    names: Table
    spaces_join: bool = True  # Whether a space after a modifier joins it to the next key.
    single_characters: bool = True

    def __call__(self, text: str) -> Iterator[str]:
        at = len(text) - len(text.lstrip())
        while at < len(text):
            held, at = self._held_at(text, at)
            yield stroke_of(tuple(held))
            between = _BETWEEN_STROKES.match(text, at)
            at = between.end() if between else at

    def _held_at(self, text: str, at: int) -> tuple[list[str], int]:
        """Reads the keys of one stroke, and returns them and their end."""
        held: list[str] = []
        while True:
            key, end = self._key_at(text, at)
            if key not in held:
                held.append(key)
            elif self.spaces_join:  # A repeated key starts a new stroke.
                return held, at
            joiner = _AFTER_MODIFIER if key in _HELD and self.spaces_join else _AFTER_KEY
            # No stroke has this many keys. Stop, so that `stroke_of` refuses it before we get slow.
            if len(held) == MAX_STROKE_CHARACTERS or not (joined := joiner.match(text, end)):
                return held, end
            at = joined.end()

    def _key_at(self, text: str, at: int) -> tuple[str, int]:
        """Reads the longest key name of up to three words, and returns the key and its end."""
        for words in _NAMES:
            if (match := words.match(text, at)) and plain_name(match[0]) in self.names:
                return self.names[plain_name(match[0])], match.end()
        match = _WORD_OR_SIGN.match(text, at)
        assert match
        key = key_named(match[0], self.names, single_characters=self.single_characters)
        return key, match.end()


class _Swing(_Joined):
    """Adds the rest of Swing's KeyStroke grammar, in which JetBrains writes its keymaps."""

    def _held_at(self, text: str, at: int) -> tuple[list[str], int]:
        if not (stroke := _SWING_STROKE.match(text, at)):
            return super()._held_at(text, at)
        held = [key_named(name, self.names) for name in stroke["modifiers"].split()]
        if stroke["released"]:
            raise InvalidRequest("stroke_released")
        if typed := stroke["typed"]:
            return [*held, *["Shift"] * typed.isupper(), capitals(typed)], stroke.end()
        if stroke["code"]:
            name = character(int(stroke["code"], 16))
            return [*held, key_named(name, self.names)], stroke.end()
        key, end = self._key_at(text, stroke.end())
        return [*held, key], end

    def _key_at(self, text: str, at: int) -> tuple[str, int]:
        if code := _OTHER_KEY_CODE.match(text, at):
            raise InvalidRequest("not_a_character_code", text=excerpt(code[0]))
        return super()._key_at(text, at)


# Java's code for a key that has no name is 0x1000000 plus its character.
_SWING_STROKE = re.compile(
    r"""(?P<modifiers> (?: (?:shift|control|ctrl|meta|alt|altGr|altGraph) \s++ ){0,8} )
    (?: (?P<released> released\s )
      | typed \s++ (?P<typed> \S ) (?![^\s,])
      | (?:pressed\s++)? (?:\#|0x) 0?1 (?P<code> [0-9a-f]{6} ) \b
      | pressed \s++ (?=\S)
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_OTHER_KEY_CODE = re.compile(r"#\w+")

_NAMES = [re.compile(rf"\w++(?:\.? \w++|\.\w++| ?[↑↓]){{{more}}}") for more in (2, 1)]
_WORD_OR_SIGN = re.compile(r"\w+|.", re.DOTALL)
_AFTER_KEY = re.compile(r"\+(?=\S)")
# A + or - that ends the stroke is a key itself, and `Alt, F` is two strokes.
_AFTER_MODIFIER = re.compile(
    r"\s*\+\s*(?=[^\s,⌃⌥⇧⌘]|,(?:,|\s|$))|[-+](?=[^\s,])|(?<=[⌃⌥⇧⌘])(?=,)|\s*+(?=\S)(?!,\s+\S)"
)
_BETWEEN_STROKES = re.compile(r"\s*,\s+(?=\S)|,(?=\w)|\s*")

_NOTATIONS: dict[NotationName, Notation] = {
    "printed": _Joined(key_names.PRINTED),
    "jetbrains": _Swing(key_names.JETBRAINS),
    "code": _Joined(key_names.CODE, spaces_join=False, single_characters=False),
    "emacs": editors.emacs,
    "helix": editors.helix,
    "vim": editors.vim,
}


class KeyReader(NamedTuple):
    notation: NotationName | None = None
    platform: Platform | None = None
    commas_part_strokes: bool = True  # This applies to the default notation.

    def read(self, keys: str | Sequence[str], max_strokes: int, min_strokes: int = 1) -> Keys:
        strokes_in = _NOTATIONS[self.notation] if self.notation else None
        if self.platform and isinstance(strokes_in, _Joined | None):
            keys = (
                self.for_platform(keys)
                if isinstance(keys, str)
                else list(map(self.for_platform, keys))
            )
        default = None if self.commas_part_strokes else spaced_strokes
        return parse_keys(keys, max_strokes, min_strokes, strokes_in or default)

    def steps_to_read(self, keys: str | Sequence[str]) -> int:
        items = [keys] if isinstance(keys, str) else keys
        text = "".join(items)
        names = len(items) + 4 * sum(map(text.count, " +-,"))
        if self.notation == "emacs":  # A short word such as `99*a` stands for many strokes.
            names += text.count("*") * editors.MAX_REPEATED
        return (names + len(text) // (1 if self.notation else 4)) * STEPS_PER_MICROSECOND

    def for_platform(self, text: str) -> str:
        primary = "Meta" if self.platform == "mac" else "Ctrl"
        return _PRIMARY_MODIFIER.sub(primary, text) if self.platform else text

    def unknown_among(self, strokes: Iterable[str]) -> list[str]:
        """Returns the key names that the default notation accepted but does not know."""
        return [] if self.notation else unknown_names(strokes)


def unknown_names(strokes: Iterable[str]) -> list[str]:
    names = set("+".join(strokes).split("+")) - key_names.KNOWN
    return sorted(name for name in names if len(name) > 1)


def label_of(keys: Keys, platform: Platform) -> str:
    labels, joiner = key_names.LABELS[platform], "" if platform == "mac" else "+"
    strokes = (
        [
            labels.get(key) or (key.title() if len(key) > 1 and key.isupper() else key)
            for key in stroke.split("+")
        ]
        for stroke in keys
    )
    return " ".join(map(joiner.join, strokes))
