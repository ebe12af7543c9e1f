"""Has the service read a file of words, and says what was understood."""

from argparse import Namespace
from itertools import count, zip_longest
from typing import Any, NamedTuple

from service.cli.client import Client, Refused
from service.cli.fields import PUZZLE_FLAGS, READING, given
from service.cli.messages import Messages
from service.cli.refusals import worded
from service.cli.terminal import printable, read_file, tell

_CELL_WIDTH = 30


class ImportedList(NamedTuple):
    fields: dict[str, Any]  # These are its title, words and so on, as generating takes them.
    lines: list[int]  # Each word has one.
    heading: str  # It tells the user which list this is.


def read_lists(client: Client, options: Namespace, say: Messages) -> list[ImportedList]:
    request = {"params": given(options, READING), "content": read_file(options.words, say)}
    try:
        imported = client.post("/words/import", **request)
    except Refused as refused:
        if preview := refused.problem.get("values", {}).get("preview"):
            _show_columns(preview, refused.problem["values"].get("numbers"))
        raise
    if (encoding := imported.get("encoding")) and not encoding.lower().startswith("utf"):
        tell(say.read_as.format(encoding=encoding))
    for column in imported.get("columns", ()):
        if not column["role"]:
            name = f" ({column['heading']})" if column["heading"] else ""
            tell(say.unused_column.format(number=column["number"], name=name))
    for skipped in imported["skipped"]:
        reason = worded(skipped.get("cause"), skipped["reason"], PUZZLE_FLAGS, say)
        tell(say.skipped_line.format(line=skipped["line"], text=skipped["text"], reason=reason))
    tell(_summary(imported["lists"], say))
    lists = zip(imported["lists"], imported["lines"], strict=True)
    return [
        ImportedList(
            {k: v for k, v in fields.items() if v is not None},
            lines,
            _heading(fields["title"], number, lines[0], say),
        )
        for number, (fields, lines) in enumerate(lists, 1)
    ]


def _show_columns(preview: list[list[str]], numbers: list[int] | None) -> None:
    """Prints the rows as the service saw them, under the numbers that the flags take."""
    cells = [[printable(cell)[:_CELL_WIDTH] for cell in row] for row in preview]
    columns = list(zip_longest(*cells, fillvalue=""))
    columns = [(str(n), *column) for n, column in zip(numbers or count(1), columns, strict=False)]
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        tell(" | ".join(map(str.ljust, row, widths)).rstrip())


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
