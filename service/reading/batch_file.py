"""Answers a file in the batch format.

The file has a count, then that many pairs of lines (keys, then text). Then it has another count,
and that many lines of keys to look up. Blank lines are ignored.
"""

import unicodedata
from collections.abc import Iterator
from itertools import islice

from service.combos.batch import PlainKeymap
from service.combos.keys import MAX_STROKE_CHARACTERS
from service.errors import InvalidFile, TooHard, quoted
from service.limits import Limits
from service.reading.text import UploadedFile, decode, numbered_lines

MAX_DEFINITIONS = 1_000_000
# Without this limit, a long text that is looked up many times could make an answer of any size.
_ANSWER_TO_FILE_RATIO = 4
_MAX_CACHED_LOOKUPS = 100_000

Lines = Iterator[tuple[int, str]]


def answer_batch(file: UploadedFile, any_order: bool, limits: Limits) -> list[str | None]:
    lines = numbered_lines(decode(file))
    keymap = PlainKeymap(any_order)
    count_line, count = _read_count(lines, "the number of combos", 0)
    if count > MAX_DEFINITIONS:
        raise InvalidFile(f"A file defines at most {MAX_DEFINITIONS:,} combos.", line=count_line)
    last_line = _define(keymap, lines, count, count_line, limits)
    what = f"the number of look-ups, after the {count} combos that line {count_line} announces"
    count_line, count = _read_count(lines, what, last_line)
    answers = _look_up(keymap, islice(lines, count), limits)
    if len(answers) < count:
        raise InvalidFile(
            f"The count is {count}, but only {len(answers)} look-ups follow. Correct it.",
            line=count_line,
        )
    if extra := next(lines, None):
        raise InvalidFile(
            f"This is past the {count} look-ups that line {count_line} announces. "
            "Correct that count.",
            line=extra[0],
        )
    return answers


def _read_count(lines: Lines, what: str, last_line: int) -> tuple[int, int]:
    number, line = next(lines, (last_line + 1, ""))
    digits = line.strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) < 12):
        found = quoted(digits) if digits else "the end of the file"
        raise InvalidFile(f"Expected {what}, but found {found}.", line=number)
    return number, int(digits)


def _define(keymap: PlainKeymap, lines: Lines, count: int, count_line: int, limits: Limits) -> int:
    """Reads `count` definitions into the keymap, and returns the number of the last line read."""
    text_line = count_line
    for defined in range(count):
        pair = list(islice(lines, 2))
        if len(pair) < 2:
            raise InvalidFile(
                f"The count is {count}, but the file ends after {defined} combos. Correct it.",
                line=count_line,
            )
        (keys_line, keys), (text_line, text) = pair
        text = text.strip()
        if len(text) > limits.max_combo_text:
            raise InvalidFile(
                f"A text has at most {limits.max_combo_text:,} characters.", line=text_line
            )
        earlier = keymap.define(_keys(keys, keys_line, limits), text)
        if earlier != text:
            raise InvalidFile(
                f"{quoted(keys.strip())} already has the text {quoted(earlier)}. "
                "Keep one definition.",
                line=keys_line,
            )
    return text_line


def _look_up(keymap: PlainKeymap, lines: Lines, limits: Limits) -> list[str | None]:
    answers: list[str | None] = []
    cached: dict[str, tuple[str | None, int]] = {}
    room = most = _ANSWER_TO_FILE_RATIO * limits.max_file_bytes
    for number, line in lines:
        if line not in cached:
            if len(cached) == _MAX_CACHED_LOOKUPS:
                cached.clear()
            text = keymap.look_up(_keys(line, number, limits))
            cached[line] = text, _encoded_size(text)
        text, size = cached[line]
        answers.append(text)
        room -= size
        if room < 0:
            raise TooHard(f"The answers pass {most:,} bytes at line {number}. Split the look-ups.")
    return answers


def _encoded_size(text: str | None) -> int:
    """Estimates the most bytes that it takes in JSON, where a control character takes six."""
    if text is None:
        return 5
    return 3 + len(text.encode()) * (1 if text.isprintable() else 6)


def _keys(line: str, number: int, limits: Limits) -> list[str]:
    most = limits.max_combo_strokes
    if len(line) <= most * MAX_STROKE_CHARACTERS:
        # Check the length first, because normalizing a long run of accents takes quadratic time.
        if not line.isascii() and max(map(len, line.split()), default=0) > MAX_STROKE_CHARACTERS:
            raise InvalidFile(f"A key has at most {MAX_STROKE_CHARACTERS} characters.", line=number)
        keys = unicodedata.normalize("NFC", line).casefold().split()
        if len(keys) <= most:
            return keys
    raise InvalidFile(
        f"A line has at most {most} keys and {most * MAX_STROKE_CHARACTERS:,} characters.",
        line=number,
    )
