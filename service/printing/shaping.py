"""Turns a line of text into glyphs in their places. HarfBuzz joins and stacks the letters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import regex
import uharfbuzz

from service.errors import (
    InvalidRequest,
    excerpt,
)
from service.printing import bidi
from service.printing.fonts import Font, Fonts

# In Latin, Greek, Cyrillic and their punctuation, a character is a glyph and nothing moves.
_MAY_NEED_SHAPING = re.compile(
    r"[^\x20-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027]"
)
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Component}]")


class Glyph(NamedTuple):
    """Lengths are in ems, from the left end of the baseline."""

    font: Font
    id: int
    x: float
    rise: float
    advance: float
    source: int  # This is the place in the text of its first character.


class Shaper:
    """Shapes the text of one drawing."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self.shape = lru_cache(maxsize=1024)(self._shape)  # A book repeats its tiles and headings.

    def is_simple(self, text: str, bold: bool = False) -> bool:
        """Tells whether the usual font draws the text a character at a time, which is faster."""
        widths = self.fonts.usual(bold).widths
        return text.isascii() or (
            not _MAY_NEED_SHAPING.search(text) and all(map(widths.__contains__, text))
        )

    def measure(self, text: str) -> Iterable[float]:
        """Refuses text that has a character with no font, unless that is an emoji."""
        if self.is_simple(text):
            return map(self.fonts.usual(bold=False).widths.__getitem__, text)
        for character in self._without_font(text):
            if not _EMOJI.match(character):
                raise InvalidRequest(
                    "no_font",
                    character=excerpt(character),
                    code_point=f"U+{ord(character):04X}",
                    text=excerpt(text),
                )
        return self._widths(text)

    def estimate(self, text: str) -> Iterable[float]:
        """Measures text for a viewer, which has fonts of its own."""
        if self.is_simple(text):
            return map(_generous_width, text)
        unknown = {character: _generous_width(character) for character in self._without_font(text)}
        return map(unknown.get, text, self._widths(text))

    def _widths(self, text: str) -> list[float]:
        """Characters that are drawn as one have their whole width on the first of them."""
        widths = [0.0] * len(text)
        for glyph in self.shape(text, False, False):
            widths[glyph.source] += glyph.advance
        return widths

    def _without_font(self, text: str) -> Iterator[str]:
        for character in dict.fromkeys(text):
            if not self.fonts.font_for(character, False) and not _INVISIBLE.match(character):
                yield character

    def _shape(self, text: str, bold: bool, right_to_left: bool) -> list[Glyph]:
        fonts = list(self._fonts_along(text, bold))
        glyphs: list[Glyph] = []
        x = 0.0
        for run in bidi.visual_runs(text, right_to_left):
            stretches = groupby(range(run.start, run.end), fonts.__getitem__)
            pieces = [(font, list(places)) for font, places in stretches if font]
            for font, places in reversed(pieces) if run.right_to_left else pieces:
                buffer = uharfbuzz.Buffer()
                buffer.add_str(text[places[0] : places[-1] + 1])
                buffer.direction = "rtl" if run.right_to_left else "ltr"
                buffer.guess_segment_properties()
                uharfbuzz.shape(font.shaper, buffer)
                for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                    left, rise = x + place.x_offset / font.em, place.y_offset / font.em
                    advance, source = place.x_advance / font.em, places[0] + info.cluster
                    glyphs.append(Glyph(font, info.codepoint, left, rise, advance, source))
                    x += advance
        return glyphs

    def _fonts_along(self, text: str, bold: bool) -> Iterator[Font | None]:
        """Keeps a mark or a joiner in the font of its letter, as they are shaped together."""
        font = None
        for character in text:
            if character.isalnum() or not _stays_in(font, character):
                font = self.fonts.font_for(character, bold)
            yield font


def _stays_in(font: Font | None, character: str) -> bool:
    if unicodedata.category(character) not in ("Mn", "Mc", "Me", "Cf"):
        return False
    return bool(_INVISIBLE.match(character) or (font and font.has(character)))


@lru_cache(maxsize=4096)
def _generous_width(character: str) -> float:
    if unicodedata.category(character) == "Mn":
        return 0
    if character in "MWmw" or unicodedata.east_asian_width(character) in "WF":
        return 1
    return 0.58 if character.isascii() and not character.isupper() else 0.76
