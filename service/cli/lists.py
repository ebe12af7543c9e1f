"""Has the service read a file of words, and says what was understood."""

from argparse import Namespace
from typing import Any, NamedTuple

from service.cli.client import Client
from service.cli.fields import PUZZLE_FLAGS, READING, given
from service.cli.messages import Messages
from service.cli.refusals import worded
from service.cli.terminal import printable, read_file, tell


class ImportedList(NamedTuple):
    fields: dict[str, Any]  # These are its title, words and clues, as generating takes them.
    lines: list[int]  # Each word has one.
    heading: str  # It tells the user which list this is.


def read_lists(client: Client, options: Namespace, say: Messages) -> list[ImportedList]:
    request = {"params": given(options, READING), "content": read_file(options.words, say)}
    imported = client.post("/words/import", **request)
    for skipped in imported["skipped"]:
        reason = worded(skipped.get("cause"), skipped["reason"], PUZZLE_FLAGS, say)
        tell(say.skipped_line.format(line=skipped["line"], text=skipped["text"], reason=reason))
    tell(_summary(imported["lists"], say))
    lists = zip(imported["lists"], imported["lines"], strict=True)
    return [
        ImportedList(fields, lines, _heading(fields["title"], number, lines[0], say))
        for number, (fields, lines) in enumerate(lists, 1)
    ]


def _summary(lists: Any, say: Messages) -> str:
    words = sum(len(each["words"]) for each in lists)
    clues = sum(bool(clue) for each in lists for clue in each["clues"] or ())
    counts = say.understood.format(words=words, clues=clues)
    if len(lists) > 1:
        counts += say.in_lists.format(lists=len(lists))
    elif lists[0]["title"]:
        counts += say.titled.format(title=lists[0]["title"])
    return counts


def _heading(title: str | None, number: int, line: int, say: Messages) -> str:
    message = say.titled_list if title else say.untitled_list
    return printable(message.format(title=title, number=number, line=line))
