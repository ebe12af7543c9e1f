"""Reads Markdown. Its headings are titles, and its lists and tables hold the words."""

import heapq
import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from service.reading.rows import Row
from service.reading.words.entries import CLUE_MARK
from service.reading.words.parts import Options, Part, Title, is_a_sentence, share, skipped
from service.reading.words.table import read_table
from service.reading.words.text import read_lines

if TYPE_CHECKING:
    from markdown_it.token import Token

# One "#" alone is more often a comment, so it needs a list under it.
MARKDOWN = re.compile(
    r"^#{2,6} \S.*(?<!#)$|\*\*\w[^*\n]{0,200}\*\*|\A\s*# .*\n\s*(?:[-*]|1\.) "
    r"|^\|? ?:?-+:? ?\| *+(?::?-|$)",
    re.MULTILINE,
)


class _Line(NamedTuple):
    row: Row
    kind: str  # It is "heading", "item", "text", or else names the table that it is in.
    depth: int  # This is how many lists it is in.


def read_markdown(text: str, options: Options) -> Part:
    lines = list(_lines(text))
    texts = [line for line in lines if line.kind == "text"]
    inner = [line for line in lines if line.kind == "item" and line.depth > 1]
    outer = [line for line in lines if line.kind == "item" and line.depth == 1]
    tables = [list(rows) for _, rows in groupby(lines, lambda line: line.kind)]
    tables = [rows for rows in tables if rows[0].kind.startswith("table")]
    titles = [line for line in lines if line.kind == "heading"]
    # An inner list either has the words under a title, or says more about its outer word.
    are_notes = (is_a_sentence(n.row.text) or CLUE_MARK.search(n.row.text) for n in inner)
    if len(inner) >= 2 * len(outer) and share(are_notes) < 0.5:
        titles, outer = titles + outer, inner
    # The words are in whichever of these has the most lines. The others are notes.
    in_tables = [line for rows in tables for line in rows]
    used = max(in_tables, outer, texts, key=len)
    if used is in_tables:
        parts = [_table([line.row for line in rows], options) for rows in tables]
        parts.append(Part("table", sorted(Title(n.row.number, n.row.text) for n in titles)))
    else:
        # A line of text may be the title of the list that follows it.
        used = sorted(outer + texts)
        listed = [line.row for line in sorted(used + titles)]
        parts = [read_lines(listed, options, {line.row.number for line in titles})]
    taken = {line.row.number for line in used + titles}
    notes = [skipped(line.row, "skipped_note") for line in lines if line.row.number not in taken]
    items = heapq.merge(*(part.items for part in parts), notes, key=lambda item: item.line)
    return Part(parts[0].layout, items, [column for part in parts for column in part.columns])


def _table(rows: list[Row], options: Options) -> Part:
    """Markdown demands a first row, so a table with no heading leaves that one empty."""
    has_heading = any(rows[0].cells) if options.heading is None else options.heading
    return read_table(rows, options._replace(heading=has_heading))


def _lines(text: str) -> Iterator[_Line]:
    from markdown_it import MarkdownIt  # Most files need no such parser.

    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    depth, kind, cells = 0, "text", list[str]()
    for token in tokens:
        number = token.map[0] + 1 if token.map else 0
        if token.type.startswith("list_item"):
            depth, kind = depth + token.nesting, "item" if token.nesting > 0 else "text"
        elif token.type.startswith(("heading", "table")):
            opened = "heading" if token.tag != "table" else f"table {number}"
            kind = opened if token.nesting > 0 else "text"
        elif token.type == "tr_open":
            cells, row_number = [], number
        elif token.type == "tr_close":
            yield _Line(Row(row_number, cells, " | ".join(cells)), kind, depth)
        elif token.type == "inline" and kind.startswith("table"):
            cells.append(" ".join(_shown(token).split()))
        elif token.type in ("inline", "fence", "code_block", "html_block"):
            first = number + (token.type == "fence")
            for at, line in enumerate(_shown(token).split("\n"), first):
                if line.strip():
                    yield _Line(Row(at, [], f"- {line}" if kind == "item" else line), kind, depth)
                    kind = "text"


def _shown(token: "Token") -> str:
    """Gives the text without its markup."""
    if token.type.endswith("break"):
        return "\n"
    if token.type in ("html_inline", "image"):
        return " " if token.content.startswith("<br") else ""
    return "".join(map(_shown, token.children)) if token.children else token.content
