"""Writes text as a PDF's operators, and embeds the glyphs that they use."""

from copy import copy
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from service.printing import bidi
from service.printing.fonts import Font
from service.printing.marks import Text
from service.printing.shaping import Glyph, Shaper

_FRACTION_BEFORE_ANCHOR = {"left": 0, "middle": 0.5, "right": 1}
_FIRST_PRIVATE_CHARACTER = 0xE000


class Lettering:
    def __init__(self, document: Any, shaper: Shaper) -> None:
        self._document, self._shaper = document, shaper
        self._embedded: dict[Font, _EmbeddedFont] = {}
        self._tables: dict[tuple[bool, float], _CodeTable] = {}

    def write(self, text: Text) -> tuple[float, str]:
        """Returns the x at which the text starts, and the operators that draw it from there."""
        right_to_left = bidi.reads_from_right(text.text, text.is_mirrored)
        fraction = _FRACTION_BEFORE_ANCHOR[text.anchor]
        if self._shaper.is_simple(text.text, text.bold) and not right_to_left:
            widths = self._shaper.fonts.usual(text.bold).widths
            width = fraction and sum(map(widths.__getitem__, text.text))
            operators = self._simple(text)
        else:
            glyphs = self._shaper.shape(text.text, text.bold, right_to_left)
            width = sum(glyph.advance for glyph in glyphs)
            operators = self._shaped(text, glyphs)
        return text.x - fraction * width * text.size, operators

    def _simple(self, text: Text) -> str:
        if (style := (text.bold, text.size)) not in self._tables:
            font = self._embed(self._shaper.fonts.usual(text.bold))
            self._tables[style] = _CodeTable(font, text.size)
        table = self._tables[style]
        return f"{table.usual} <{text.text.translate(table)}> Tj"

    def _shaped(self, text: Text, glyphs: list[Glyph]) -> str:
        """Gives the text as it was typed too, since it can't be copied from joined glyphs."""
        operators = [f"/Span <</ActualText <feff{text.text.encode('utf-16-be').hex()}>>> BDC"]
        x, rise, selected = 0.0, 0.0, ""
        for glyph in glyphs:
            subset, code, width = self._embed(glyph.font).glyph(glyph.id)
            if subset != selected:
                selected = subset
                operators.append(f"{subset} {text.size:.2f} Tf")
            if glyph.rise != rise:
                rise = glyph.rise
                operators.append(f"{rise * text.size:.2f} Ts")
            operators.append(f"[{(x - glyph.x) * 1000:.0f}<{code}>]TJ")
            x = glyph.x + width
        return " ".join([*operators, "0 Ts EMC"])

    def _embed(self, font: Font) -> "_EmbeddedFont":
        if font not in self._embedded:
            self._embedded[font] = _EmbeddedFont(font, self._document)
        return self._embedded[font]


class _EmbeddedFont:
    """A font in one document. ReportLab embeds it in subsets of 256 characters."""

    def __init__(self, font: Font, document: Any) -> None:
        self._font, self._document = font, document
        self._glyphs: dict[int, tuple[str, str, float]] = {}
        self._private = (
            code for code in count(_FIRST_PRIVATE_CHARACTER) if not font.has(chr(code))
        )
        # This document adds characters to the font and moves its file position, so it takes a copy.
        self._own: Any = copy(font.embeddable)
        self._own.fontName, self._own.state = str(font.path), WeakKeyDictionary()
        face = self._own.face = copy(self._own.face)
        face.charToGlyph, face.charWidths = dict(face.charToGlyph), dict(face.charWidths)

    def character(self, character: str) -> tuple[str, str]:
        """Returns the name of the character's subset, and its code there."""
        ((subset, code),) = self._own.splitString(character, self._document)
        return self._own.getSubsetInternalName(subset, self._document), code.hex()

    def glyph(self, glyph: int) -> tuple[str, str, float]:
        """Returns the name of the glyph's subset, its code there, and its width in ems."""
        if glyph not in self._glyphs:
            point = self._code_point_of(glyph)
            width = self._own.face.getCharWidth(point) / 1000
            self._glyphs[glyph] = (*self.character(chr(point)), width)
        return self._glyphs[glyph]

    def _code_point_of(self, glyph: int) -> int:
        """ReportLab knows only 16-bit characters, so any other glyph is given a private one."""
        face = self._own.face
        points: list[int] = face.glyphToChar.get(glyph, [])
        if known := [point for point in points if point < 0xFFFF and chr(point).isprintable()]:
            return known[0]
        point = next(self._private)
        face.charToGlyph[point] = glyph
        face.charWidths[point] = face.hmetrics[glyph][0] * 1000 / self._font.em
        return point


class _CodeTable(dict[int, str]):
    """A table for `str.translate`, from each character to its code in an embedded font."""

    def __init__(self, font: _EmbeddedFont, size: float) -> None:
        self._font, self._size = font, size
        self.usual = self._select(font.character(" ")[0])

    def __missing__(self, point: int) -> str:
        subset, code = self._font.character(chr(point))
        self[point] = code
        if (selection := self._select(subset)) != self.usual:
            # End the string, switch subsets for this one character, then switch back.
            self[point] = f"> Tj {selection} <{code}> Tj {self.usual} <"
        return self[point]

    def _select(self, subset: str) -> str:
        return f"{subset} {self._size:.2f} Tf"
