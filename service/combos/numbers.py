"""Reads numbers as JavaScript does, but gives None where JavaScript gives NaN."""

import re

# The quantifiers are possessive, so matching never backtracks and takes linear time.
_DECIMAL = re.compile(
    r"\s*+([-+]?(?:Infinity|(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+))\s*+"
)
_OTHER_BASE = re.compile("0[xX][0-9a-fA-F]++|0[bB][01]++|0[oO][0-7]++")


def leading_number(text: str) -> float | None:
    """Reads a number as JavaScript's `parseFloat` does."""
    match = _DECIMAL.match(text)
    return float(match[1]) if match else None


def whole_text_as_number(text: str) -> float | None:
    """Reads a number as JavaScript's `Number` does."""
    if _OTHER_BASE.fullmatch(text):
        return int(text, 0)  # Python reads these bases in linear time, at any length.
    match = _DECIMAL.fullmatch(text)
    return float(match[1]) if match else None if text.strip() else 0
