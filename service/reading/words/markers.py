"""Takes a list's own bullets and numbering off its entries, and leaves all else as it was typed."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from service.reading.words.parts import share

# Word's own bullets are pasted as private characters of its symbol fonts.
_BULLET = r"(?:(?:[-–*+]\s|[•·▪◦☐□●○■‣➢➤►✓\uf000-\uf0ff]|\[[ xX]?\]|_{2,})\s*){1,2}"
_NUMBER = r"\(?(\d{1,5})(?:[.)、]|:\s|\s+[-–—]\s|\t)(?!\d)\s*"
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]


def _roman(label: str) -> int:
    return 10 * (len(label) - len(units := label.lstrip("x"))) + (
        _ROMAN.index(units) + 1 if units in _ROMAN else 0
    )


# Each style has a pattern, and a function that gives a label's place in the count.
_STYLES: dict[str, Callable[[str], int]] = {
    _NUMBER: int,
    r"(\d{1,5}) +(?=\S)": int,
    r"\(?([a-zA-Z])[.)]\s+": lambda label: ord(label) - ord("a") + 1,
    r"\(?([ivx]{1,7}|[IVX]{1,7})[.)]\s+": _roman,
}


def unmarker(texts: Sequence[str]) -> Callable[[str], str]:
    """Returns a function that strips the markers which these entries use."""
    styles = [pattern for pattern, place in _STYLES.items() if _numbers(pattern, place, texts)]
    marker = re.compile(f"(?:{'|'.join([_BULLET, *styles])})(?:{_BULLET})?")

    def unmarked(text: str) -> str:
        found = marker.match(text := text.strip())
        return text[found.end() :] if found else text

    return unmarked


def _numbers(pattern: str, place: Callable[[str], int], texts: Sequence[str]) -> bool:
    """Labels number a list only if they count. So "e. coli" and "7 Up" are not numbered."""
    places = [place(found[1].lower()) for text in texts if (found := re.match(pattern, text))]
    are_many = 2 * len(places) >= len(texts)
    if pattern is _NUMBER and are_many:  # Such labels may skip, or run down several columns.
        return True
    counts = share(after in (before + 1, 1) for before, after in pairwise(places)) > 0.5
    return counts and len(set(places)) > 1 and (places[0] == 1 or (are_many and place is int))
