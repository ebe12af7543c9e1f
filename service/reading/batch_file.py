"""Answers a file in the batch format.

The file has a count, then that many pairs of lines (keys, then text). Then it has another count,
and that many lines of keys to look up. Blank lines are ignored.
"""

import unicodedata
from collections.abc import Iterator
from itertools import islice

from service.combos.batch import PlainKeymap
from service.combos.keys import MAX_STROKE_CHARACTERS
from service.errors import (
    InvalidFile,
    TooHard,
    because,
    excerpt,
)
from service.limits import Limits
from service.reading.text import UploadedFile, decode, numbered_lines

MAX_DEFINITIONS = 1_000_000
# Without this limit, a long text that is looked up many times could make an answer of any size.
_ANSWER_TO_FILE_RATIO = 4
_MAX_CACHED_LOOKUPS = 100_000

Lines = Iterator[tuple[int, str]]


def answer_batch(file: UploadedFile, any_order: bool, limits: Limits) -> list[str | None]:
    lines = numbered_lines(decode(file).text)
    keymap = PlainKeymap(any_order)
    count_line, count = _read_count(lines, "combo_count_expected", 0)
    if count > MAX_DEFINITIONS:
        raise InvalidFile("too_many_definitions", most=MAX_DEFINITIONS, line=count_line)
    last_line = _define(keymap, lines, count, count_line, limits)
    count_line, count = _read_count(
        lines, "lookup_count_expected", last_line, count=count, count_line=count_line
    )
    answers = _look_up(keymap, islice(lines, count), limits)
    if len(answers) < count:
        raise InvalidFile("too_few_lookups", count=count, found=len(answers), line=count_line)
    if extra := next(lines, None):
        raise InvalidFile("too_many_lookups", count=count, count_line=count_line, line=extra[0])
    return answers


def _read_count(lines: Lines, reason: str, last_line: int, **values: int) -> tuple[int, int]:
    number, line = next(lines, (last_line + 1, ""))
    digits = line.strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) < 12):
        found = because("count_is_text", text=excerpt(digits)) if digits else because("file_ends")
        raise InvalidFile(reason, found=found, line=number, **values)
    return number, int(digits)


def _define(keymap: PlainKeymap, lines: Lines, count: int, count_line: int, limits: Limits) -> int:
    """Reads `count` definitions into the keymap, and returns the number of the last line read."""
    text_line = count_line
    for defined in range(count):
        pair = list(islice(lines, 2))
        if len(pair) < 2:
            raise InvalidFile("too_few_definitions", count=count, found=defined, line=count_line)
        (keys_line, keys), (text_line, text) = pair
        text = text.strip()
        if len(text) > limits.max_combo_text:
            raise InvalidFile("batch_text_too_long", most=limits.max_combo_text, line=text_line)
        earlier = keymap.define(_keys(keys, keys_line, limits), text)
        if earlier != text:
            raise InvalidFile(
                "defined_twice", keys=excerpt(keys.strip()), text=excerpt(earlier), line=keys_line
            )
    return text_line


def _look_up(keymap: PlainKeymap, lines: Lines, limits: Limits) -> list[str | None]:
    answers: list[str | None] = []
    cached: dict[str, tuple[str | None, int]] = {}
    bytes_left = most = _ANSWER_TO_FILE_RATIO * limits.max_file_bytes
    for number, line in lines:
        if line not in cached:
            if len(cached) == _MAX_CACHED_LOOKUPS:
                cached.clear()
            text = keymap.look_up(_keys(line, number, limits))
            cached[line] = text, _encoded_size(text)
        text, size = cached[line]
        answers.append(text)
        bytes_left -= size
        if bytes_left < 0:
            raise TooHard("answers_too_large", most=most, line=number)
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
            raise InvalidFile("batch_key_too_long", most=MAX_STROKE_CHARACTERS, line=number)
        keys = unicodedata.normalize("NFC", line).casefold().split()
        if len(keys) <= most:
            return keys
    raise InvalidFile(
        "too_many_keys_on_line",
        most=most,
        most_characters=most * MAX_STROKE_CHARACTERS,
        line=number,
    )
