"""Collects a file's entries into lists that puzzles can be made from, and reports the rest."""

import unicodedata
from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from service.errors import Cause, InvalidFile, InvalidRequest, because
from service.reading.rows import Skipped
from service.reading.words.parts import Entry, Part, Setting, Title, has_letters, share
from service.solver.boards.board import MAX_CLUE_LENGTH, MAX_LISTED_WORDS, MAX_TITLE_LENGTH
from service.solver.words.speller import Speller

MAX_LISTS = 2000
MAX_SKIPPED = 10_000


class WordList(NamedTuple):
    title: str | None
    entries: list[Entry]
    settings: dict[str, str | int]


def collect(parts: Iterable[Part], speller: Speller) -> tuple[list[WordList], list[Skipped]]:
    lists: list[WordList] = []
    skipped: list[Skipped] = []
    for part in parts:
        lists += _lists_in(part, speller, skipped)
    return lists, sorted(skipped, key=lambda each: each.line)


def in_even_parts(lists: Iterable[WordList], most: int = MAX_LISTED_WORDS) -> list[WordList]:
    parts = []
    for title, entries, settings in lists:
        count = ceil(len(entries) / most)
        for at in range(count):
            number = f"{at + 1}/{count}"
            name = f"{title[: MAX_TITLE_LENGTH - len(number) - 3]} ({number})" if title else number
            taken = entries[at * len(entries) // count : (at + 1) * len(entries) // count]
            parts.append(WordList(name if count > 1 else title, taken, settings))
    if len(parts) > MAX_LISTS:
        raise InvalidFile("too_many_lists", most=MAX_LISTS)
    return parts


def _lists_in(part: Part, speller: Speller, skipped: list[Skipped]) -> Iterator[WordList]:
    def skip(line: int, text: str, cause: Cause) -> None:
        if len(skipped) == MAX_SKIPPED:
            raise InvalidFile("too_many_skipped", most=MAX_SKIPPED, line=line)
        skipped.append(Skipped(line, text, cause))

    # Words with the same title go in one list, wherever they stand.
    groups: dict[str | None, tuple[Title, list[Entry], dict[str, str | int]]] = {}
    _, entries, settings = groups[None] = Title(0, part.title or ""), [], {}
    for item in part.items:
        if isinstance(item, Skipped):
            skip(*item)
        elif isinstance(item, Title):
            key = unicodedata.normalize("NFKC", item.text).casefold()
            _, entries, settings = groups.setdefault(key, (item, [], {}))
        elif isinstance(item, Setting):
            if (first := settings.setdefault(item.name, item.value)) != item.value:
                skip(item.line, str(item.value), because("skipped_second_setting", first=first))
        else:
            line, word, clue = item.line, " ".join(item.word.split()), " ".join(item.clue.split())
            try:
                speller.spell(word)
            except InvalidRequest as refusal:
                skip(line, word or clue, refusal.cause)
                continue
            if len(clue) > MAX_CLUE_LENGTH:
                skip(line, clue, because("skipped_long_clue", most=MAX_CLUE_LENGTH))
            entries.append(Entry(line, word, clue if len(clue) <= MAX_CLUE_LENGTH else ""))
    for (line, text), entries, settings in groups.values():
        if part.layout == "words" and share(has_letters(e.word) for e in entries) >= 0.5:
            for number in (entry for entry in entries if not has_letters(entry.word)):
                skip(number.line, number.word, because("skipped_number"))
            entries[:] = [entry for entry in entries if has_letters(entry.word)]
        title = " ".join(text.split())
        if not entries and line:
            skip(line, title, because("skipped_lone_title"))
        elif entries and len(title) > MAX_TITLE_LENGTH:
            skip(
                line or entries[0].line, title, because("skipped_long_title", most=MAX_TITLE_LENGTH)
            )
        if entries:
            yield WordList(title[:MAX_TITLE_LENGTH] or None, entries, settings)
