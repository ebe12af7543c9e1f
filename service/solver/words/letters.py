"""What a letter is, and the one spelling that words and tiles are compared in."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from service.errors import InvalidRequest, quoted, read_each
from service.solver.budget import MICROSECOND, Budget

Language = Literal["en", "es"]

BLOCKED = "#"
MAX_TILE_LETTERS = 3
# A base and its marks. Also keeps Unicode normalisation, which is quadratic in marks, quick.
MAX_LETTER_CHARACTERS = 8

_LIGATURES = {"Æ": "AE", "Œ": "OE"}
_TILDE = "\N{COMBINING TILDE}"
_APOSTROPHES = "'‘’ʼ`´"
# Soft hyphens, joiners and direction marks.
_INVISIBLE = r"\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_INVISIBLES = re.compile(f"[{_INVISIBLE}]+")
_DROPPED = re.compile(rf"[\s{_INVISIBLE}\-\u2010-\u2015{_APOSTROPHES}]+")
_MAY_COMBINE = re.compile(r"[^\x00-\u02ff]")
_STROKED_LATIN = re.compile(r"LATIN CAPITAL LETTER (\w) WITH ")


def normalize_word(text: str, max_letters: int) -> str:
    if len(text) <= max_letters and text.isascii() and text.isalpha():
        return text.upper()
    if len(text) <= (max_letters + 1) * MAX_LETTER_CHARACTERS:
        word = "".join(map(_fold, split_letters(_DROPPED.sub("", text).removesuffix("."))))
        if not word:
            raise InvalidRequest("A word needs at least one letter.")
        if len(word) <= max_letters or letter_count(word) <= max_letters:
            return word
    raise InvalidRequest(f"A word has at most {max_letters} letters; {quoted(text)} has more.")


class Speller(NamedTuple):
    """How the words that are asked of one board are read."""

    max_letters: int
    allows_punctuation: bool = False

    def spell(self, text: str) -> str:
        is_short = len(text) <= (self.max_letters + 1) * MAX_LETTER_CHARACTERS
        if self.allows_punctuation and is_short and not text.isalpha():
            text = unpunctuated(text)
        return normalize_word(text, self.max_letters)

    def spell_all(self, texts: Sequence[str], budget: Budget) -> list[str]:
        budget.spend_on_input((len(texts) + sum(map(len, texts)) // 4) * MICROSECOND)
        return read_each(self.spell, texts)

    def word_or_none(self, text: str) -> str | None:
        try:
            return self.spell(text)
        except InvalidRequest:
            return None


def normalize_tile(text: str) -> str:
    text = visible(text)
    if text in (BLOCKED, "."):
        return BLOCKED
    if 0 < len(text) <= MAX_TILE_LETTERS * MAX_LETTER_CHARACTERS:
        tile = "".join(map(_fold, split_letters(text)))
        if letter_count(tile) <= MAX_TILE_LETTERS:
            return sys.intern(tile) if len(tile) == 1 else tile  # Boards share their letters.
    raise InvalidRequest(
        f"A tile is 1 to {MAX_TILE_LETTERS} letters, or {BLOCKED} for a blocked cell, "
        f"not {quoted(text)}."
    )


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLES.sub("", text)


def unpunctuated(text: str) -> str:
    return "".join(c for c in text if not unicodedata.category(c).startswith("P"))


def split_letters(text: str) -> Sequence[str]:
    """Each character with the combining marks that follow it."""
    if text.isascii() or not _MAY_COMBINE.search(text):
        return text
    starts = [at for at, character in enumerate(text) if at == 0 or not _combines(character)]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def letter_count(word: str) -> int:
    return len(split_letters(word))


def alphabetical(letter: str) -> str:
    """The sort key of a letter: Ñ comes between N and O."""
    return "N" + _TILDE if letter == "Ñ" else letter


def is_latin(letter: str) -> bool:
    return unicodedata.name(letter[0], "").startswith("LATIN")


@lru_cache(maxsize=4096)
def _combines(character: str) -> bool:
    if "\u1160" <= character <= "\u11ff":  # The vowel or ending of a decomposed Hangul syllable.
        return True
    if character in "ﾞﾟ":  # Half-width voicing marks, which Unicode counts as letters.
        return True
    makes_emoji = "\ufe00" <= character <= "\ufe0f"
    return unicodedata.category(character) in ("Mn", "Mc") and not makes_emoji


def _is_letter(character: str) -> bool:
    return character.isalpha() and not _combines(character) and character not in _APOSTROPHES


@lru_cache(maxsize=4096)
def _fold(letter: str) -> str:
    """One letter in its standard spelling, which may be longer: ß is SS."""
    if not _is_letter(letter[0]) or len(letter) > MAX_LETTER_CHARACTERS:
        raise InvalidRequest(f"{quoted(letter)} is not a letter.")
    parts = unicodedata.normalize("NFKD", letter)
    # Some compatibility forms, such as Thai AM, would turn a letter into marks or signs.
    if not all(_is_letter(part[0]) for part in split_letters(parts)):
        parts = unicodedata.normalize("NFD", letter)
    capitals = unicodedata.normalize("NFD", parts.casefold().upper())
    return "".join(
        _without_accents(part) if is_latin(part) else unicodedata.normalize("NFC", part)
        for part in split_letters(capitals)
        if _is_letter(part[0])
    )


def _without_accents(letter: str) -> str:
    base = letter[0]
    if base == "N" and _TILDE in letter:
        return "Ñ"
    # Ø and Ł have no decomposition: only their names tell the base letter.
    stroked = _STROKED_LATIN.match(unicodedata.name(base))
    return stroked[1] if stroked else _LIGATURES.get(base, base)
