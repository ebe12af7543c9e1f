"""Defines what a letter is, in any alphabet.

A letter is what a reader sees as one. A *part* is a character with its marks. Most letters have one
part, but the conjunct क्ष has two: क् and ष. Words are spelled and indexed by parts, so they match
whether a grid has a conjunct on one tile or on several.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

BLOCKED = "#"
WILDCARD = "?"
EITHER = "/"  # It parts the sides of an either-or tile.
MAX_TILE_SIDES = 4
MAX_TILE_LETTERS = 3
MAX_PART_CHARACTERS = 8  # Normalising takes time quadratic in marks, so they are limited.
MAX_LETTER_CHARACTERS = 16  # No real conjunct is longer, and a letter must fit on a tile.
MAX_TILE_CHARACTERS = MAX_TILE_LETTERS * MAX_PART_CHARACTERS

APOSTROPHES = "'‘’ʼ`´"
# Soft hyphens, joiners and direction marks.
INVISIBLE = r"\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"

_SPLIT_STEPS = 40  # Splitting costs this much for each character.
_INVISIBLES = re.compile(f"[{INVISIBLE}]+")
# Latin, Greek and Cyrillic letters never combine, so text with nothing else needs no splitting.
_MAY_COMBINE = re.compile(r"[^\x00-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff]")
# Hangul is kept from \X, which would join lone consonants such as ㄱㄴ once they are normalised. So
# are signs, as \X takes quadratic time on flags. It also leaves out some Burmese vowel marks.
_LETTER = r"(?sV1)(?:(?=[\p{L}--\p{Hangul}])\X|.)[\p{Mn}\p{Mc}\u1160-\u11ffﾞﾟ]*"


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLES.sub("", text)


def unpunctuated(text: str) -> str:
    return "".join(c for c in text if not unicodedata.category(c).startswith("P"))


def split_letters(text: str) -> Sequence[str]:
    """Splits text into Unicode's grapheme clusters. One that is too long comes as its parts."""
    if text.isascii() or not _MAY_COMBINE.search(text):
        return text
    letters = _cluster_finder()(text)
    if max(map(len, letters)) <= MAX_LETTER_CHARACTERS:
        return letters
    return [
        each
        for letter in letters
        for each in (split_parts(letter) if len(letter) > MAX_LETTER_CHARACTERS else [letter])
    ]


def split_parts(text: str) -> Sequence[str]:
    """Splits text before each character that is no mark. Stored words rely on this rule."""
    if text.isascii() or not _MAY_COMBINE.search(text):
        return text
    starts = [at for at, character in enumerate(text) if at == 0 or not _combines(character)]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def splitting_steps(text: str) -> int:
    return 0 if text.isascii() or not _MAY_COMBINE.search(text) else len(text) * _SPLIT_STEPS


def letter_count(word: str) -> int:
    return len(word if word.isascii() else split_letters(word))


def part_count(word: str) -> int:
    return len(word if word.isascii() else split_parts(word))


def script_of(letter: str) -> str:
    return unicodedata.name(letter[0], "").partition(" ")[0]


def is_right_to_left(text: str) -> bool:
    """Tells whether most of the letters are from scripts such as Hebrew and Arabic."""
    if text.isascii():
        return False
    sample = text[:: len(text) // 1000 + 1]  # A board is shown on the event loop, and may be huge.
    classes = list(map(unicodedata.bidirectional, sample))
    return classes.count("R") + classes.count("AL") > classes.count("L")


def is_letter(character: str) -> bool:
    return character.isalpha() and not _combines(character) and character not in APOSTROPHES


def as_digit(part: str) -> str | None:
    """Returns the decimal digit that a part shows, in its own script: ₂ is 2, and २ stays २."""
    plain = unicodedata.normalize("NFKC", part) if len(part) == 1 and part.isdigit() else ""
    return plain if len(plain) == 1 and plain.isdecimal() else None


@cache
def _cluster_finder() -> Callable[[str], list[str]]:
    import regex  # It is slow to import, and Latin, Greek and Cyrillic never need it.

    return regex.compile(_LETTER).findall


def _combines(character: str) -> bool:
    if unicodedata.category(character) in ("Mn", "Mc"):
        return not "\ufe00" <= character <= "\ufe0f"  # Variation selectors make emoji.
    # Hangul vowels and endings combine too, and so do half-width voicing marks.
    return "\u1160" <= character <= "\u11ff" or character in "ﾞﾟ"
