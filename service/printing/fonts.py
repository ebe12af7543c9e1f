"""Finds a font for each character: a shipped one, or else one from the operator's folder."""

import logging
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import uharfbuzz

import service

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

_SHIPPED_FOLDER = Path(service.__file__).parent / "data" / "fonts"
# A character comes from the first family that has it.
_FAMILIES = (
    *("NotoSans", "NotoSansHebrew", "NotoSansArabic", "NotoSansDevanagari", "NotoSansTamil"),
    *("NotoSansTelugu", "NotoSansThai", "NotoEmoji", "NotoSansSymbols2", "NotoSansMath"),
)
_REGULAR_WEIGHT, _BOLD_WEIGHT = 400, 700

_log = logging.getLogger("letter_soup")


class Font:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.shaper = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)))
        self.em: int = self.shaper.face.upem
        self.weight: float = self.shaper.get_style_value(uharfbuzz.StyleTag.WEIGHT)
        self.is_italic = bool(self.shaper.get_style_value(uharfbuzz.StyleTag.ITALIC))

    def has(self, character: str) -> bool:
        return bool(self.shaper.get_nominal_glyph(ord(character)))

    @cached_property
    def widths(self) -> dict[str, float]:
        """Gives each character's width in ems, when it stands alone."""
        advance, glyph = self.shaper.get_glyph_h_advance, self.shaper.get_nominal_glyph
        return {chr(point): advance(glyph(point)) / self.em for point in self.shaper.face.unicodes}

    @cached_property
    def embeddable(self) -> "TTFont":
        from reportlab.pdfbase.ttfonts import TTFont  # It is slow to import, and only PDFs need it.

        return TTFont(self.path.stem, self.path)

    @cached_property
    def can_be_embedded(self) -> bool:
        try:
            return bool(self.embeddable)
        except Exception as error:  # A damaged file can fail in any way.
            _log.warning("The font %r is not used: %s", self.path.name, error)
            return False


class Fonts:
    def __init__(self, folder: Path | None) -> None:
        shipped = [Font(path) for name in _FAMILIES for path in _SHIPPED_FOLDER.glob(f"{name}-*")]
        own = list(map(Font, sorted(folder.rglob("*.[tT][tT][fFcC]")))) if folder else []
        self.count = len(shipped) + len(own)
        self._shipped = {bold: _nearest_first(shipped, bold) for bold in (False, True)}
        self._own = {bold: _nearest_first(own, bold) for bold in (False, True)}
        self.font_for = lru_cache(maxsize=16_384)(self._find)

    def usual(self, bold: bool) -> Font:
        """Returns the font for Latin, Greek and Cyrillic."""
        return self._shipped[bold][0]

    def _find(self, character: str, bold: bool) -> Font | None:
        shipped = (font for font in self._shipped[bold] if font.has(character))
        own = (font for font in self._own[bold] if font.has(character) and font.can_be_embedded)
        return next(chain(shipped, own), None)


@cache
def fonts_with(folder: Path | None) -> Fonts:
    return Fonts(folder)


def _nearest_first(fonts: Iterable[Font], bold: bool) -> list[Font]:
    weight = _BOLD_WEIGHT if bold else _REGULAR_WEIGHT
    return sorted(fonts, key=lambda font: (font.is_italic, abs(font.weight - weight)))
