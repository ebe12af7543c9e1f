"""Orders a line that mixes directions, such as Hebrew with a number in it.

This is Unicode's bidirectional algorithm (UAX #9) for one line with no direction marks. The
libraries that have all of it are under the LGPL, so one of them only checks this in the tests.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

# Each class is written as one character, so that the rules can be regular expressions.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "CS": ",", "ET": "%"}
_CLASSES |= {"NSM": "^", "BN": "^"}
_NEUTRAL = " "
_OPENERS = {")": "(", "]": "[", "}": "{"}


class Run(NamedTuple):
    """Characters that go one way."""

    start: int
    end: int
    right_to_left: bool


def reads_from_right(text: str, on_mirrored_page: bool) -> bool:
    """A line follows its page, unless its letters say otherwise."""
    if text.isascii():
        return on_mirrored_page and not any(map(str.isalpha, text))
    classes = _classes_of(text)
    from_left, from_right = classes.count("L"), classes.count("R") + classes.count("A")
    return (from_right > 0 or from_left == 0) if on_mirrored_page else from_right > from_left


def visual_runs(text: str, right_to_left: bool) -> list[Run]:
    """Returns the line's runs as they are drawn, from left to right."""
    base = "R" if right_to_left else "L"
    classes = _with_numbers_resolved(_classes_of(text), base)
    classes = _with_neutrals_resolved(_with_brackets_resolved(text, classes, base), base)
    level_of = {"L": 2 if right_to_left else 0, "R": 1, "1": 2, "2": 2}
    runs: list[tuple[int, Run]] = []
    end = 0
    for level, stretch in groupby(map(level_of.__getitem__, classes)):
        start, end = end, end + len(list(stretch))
        runs.append((level, Run(start, end, level == 1)))
    ordered: list[Run] = []
    for is_reversed, group in groupby(runs, lambda each: each[0] > 0):
        ordered += [run for _, run in group][:: -1 if is_reversed else 1]
    return ordered


def _classes_of(text: str) -> str:
    return "".join([_CLASSES.get(name, _NEUTRAL) for name in map(unicodedata.bidirectional, text)])


def _with_numbers_resolved(classes: str, base: str) -> str:
    """Applies rules W1 to W7, by which marks, signs and digits follow what is next to them."""
    classes = re.sub(r"(.)\^+", lambda match: match[1] * len(match[0]), base + classes)
    classes = re.sub("A[^LR]*", lambda match: match[0].replace("1", "2"), classes)
    classes = re.sub("(?<=1)[+,](?=1)", "1", re.sub("(?<=2),(?=2)", "2", classes))
    classes = re.sub("[%1]+", lambda m: "1" * len(m[0]) if "1" in m[0] else m[0], classes)
    classes = re.sub("[+,%]", _NEUTRAL, classes.replace("A", "R"))
    return re.sub("L[^R]*", lambda match: match[0].replace("1", "L"), classes)[1:]


def _with_brackets_resolved(text: str, classes: str, base: str) -> str:
    """Applies rule N0, by which both brackets of a pair go the same way."""
    for opening, closing in sorted(_bracket_pairs(text)):
        inside = _directions(classes[opening:closing])
        if inside:
            before = (base + _directions(classes[:opening]))[-1]
            way = base if base in inside else before
            classes = classes[:opening] + way + classes[opening + 1 :]
            classes = classes[:closing] + way + classes[closing + 1 :]
    return classes


def _bracket_pairs(text: str) -> Iterator[tuple[int, int]]:
    unclosed: list[int] = []
    for at, character in enumerate(text):
        if character in _OPENERS.values():
            if len(unclosed) == 63:  # The standard stops looking at this depth.
                return
            unclosed.append(at)
        elif opener := _OPENERS.get(character):
            depths = [depth for depth, start in enumerate(unclosed) if text[start] == opener]
            if depths:
                yield unclosed[depths[-1]], at
                del unclosed[depths[-1] :]


def _with_neutrals_resolved(classes: str, base: str) -> str:
    """Applies rules N1 and N2: spaces and punctuation follow their neighbours, if those agree."""
    padded = base + classes + base

    def resolved(match: re.Match[str]) -> str:
        before, after = _directions(padded[match.start() - 1]), _directions(padded[match.end()])
        return (before if before == after else base) * len(match[0])

    return re.sub(f"{_NEUTRAL}+", resolved, padded)[1:-1]


def _directions(classes: str) -> str:
    """Drops the neutrals, and counts a number as right to left, as rules N0 and N1 do."""
    return classes.replace(_NEUTRAL, "").replace("1", "R").replace("2", "R")
