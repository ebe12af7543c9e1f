"""Finds a table's heading, and which of its columns have the words, the clues and the titles."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from service.errors import InvalidRequest, excerpt
from service.reading.rows import Row
from service.reading.words import headings
from service.reading.words.parts import (
    NEARLY_ALL,
    Options,
    Role,
    SettingName,
    has_letters,
    is_a_sentence,
    question,
    share,
    which_columns,
)
from service.reading.words.settings import settings_in

_ROWS_ABOVE_A_HEADING = 10
_CURES = ("cure_name_columns", "cure_clues", "cure_words", "cure_rows", "cure_columns")
_NO_HEADING = Row(0, [], "")


class Roles(NamedTuple):
    heading: Row  # It is empty if there is none.
    words: Sequence[int]
    clues: Sequence[int]  # These go with the columns of words, in order.
    title: int | None
    settings: dict[SettingName, int]

    def of(self, column: int) -> Role | None:
        for name, at in self.settings.items():
            if column == at:
                return name
        if column == self.title:
            return "title"
        return "word" if column in self.words else "clue" if column in self.clues else None


def heading_in(rows: Sequence[Row], options: Options) -> Row | None:
    """Finds the row that names the columns. Only a title or notes can stand above it."""
    top = rows[: _ROWS_ABOVE_A_HEADING + 1]
    wide = [at for at, row in enumerate(top) if sum(map(bool, row.cells)) > 1] or [0]
    asked = {name.casefold() for name in options.named_columns.values() if not name.isdecimal()}
    if options.heading is False or not rows:
        return None
    for row in top:
        if asked.intersection(map(str.casefold, row.cells)):
            return row
    # A title with a comma in it, or a row that names groups of columns, is wide as well.
    for at in wide[:2]:
        cells, below = rows[at].cells, rows[at + 1].cells if at + 1 < len(rows) else []
        if headings.is_heading(cells, below) and (at == wide[0] or headings.are_sure(cells)):
            return rows[at]
    is_named = headings.name_of(rows[0].cells[-1]) in headings.OF_WORDS
    # A column of row numbers often has no heading of its own.
    if is_named and not rows[0].cells[0] and share(_is_a_number(r.cell(0)) for r in rows[1:]) == 1:
        return rows[0]
    first, *body = rows[wide[0] :]
    heads_numbers = any(
        has_letters(cell) and share(_is_a_number(row.cell(at)) for row in body) >= NEARLY_ALL
        for at, cell in enumerate(first.cells)
    )
    return first if options.heading or options.layout == "table" or heads_numbers else None


def roles_in(rows: Sequence[Row], numbers: Sequence[int], options: Options) -> Roles:
    """`numbers` has the number by which a caller knows each column."""
    heading = heading_in(rows, options) or _NO_HEADING
    body = [row for row in rows if row.number > heading.number]
    cells = [[cell for row in body if (cell := row.cell(at))] for at in range(len(numbers))]
    texts = [at for at, each in enumerate(cells) if share(map(has_letters, each)) >= 0.5]
    named = {
        role: _column(name, role, heading, numbers) for role, name in options.named_columns.items()
    }
    free = [at for at in range(len(numbers)) if at not in named.values()]

    def headed(kinds: Iterable[str], taken: Sequence[int | None] = ()) -> list[int]:
        """Returns the columns that have the best of these kinds of heading."""
        usable = [at for at in free if at not in taken and (cells[at] or not body)]
        found = ([at for at in usable if headings.name_of(heading.cell(at)) == k] for k in kinds)
        return next(filter(None, found), [])

    title = named.get("title", min(headed(headings.OF_TITLES), default=None))
    settings = {} if options.is_dictionary else settings_in(heading, body, free, title)
    free = [at for at in free if at not in settings.values()]
    others = [at for at in texts if at in free and at != title]
    words = [named["word"]] if "word" in named else _alike(headed(["word"]), heading)
    if options.take and options.layout == "clues":
        words, title = texts[:1], None
    elif not words and not headed(["word"]):
        # A name or a lone language heads the words only if nothing comes before it.
        first = headed(["name", "language"], [at for at in free if at not in others[:1]])
        first = first or headed(["language"])[:-1][:1]
        words = [at for at in headed(["foreign", "term"]) if at in texts][:1] or first
    clues = [named["clue"]] if "clue" in named else headed(headings.OF_CLUES, words)
    if not words:
        words, *rest = [[at] for at in others if at not in clues] or [[]]
        has_clues = len(rest) == 1 and not clues and _are_clues(cells[rest[0][0]], cells[words[0]])
        if options.layout == "clues" or has_clues:
            clues = clues or next(iter(rest), [])
        elif rest or not words or words > (clues or words):
            raise which_columns(rows, options, *_CURES)
    is_sure = "word" in named or options.layout
    if not is_sure and share(map(is_a_sentence, cells[words[0]])) > 0.5:
        raise which_columns(rows, options, *_CURES)
    roles = Roles(heading, words, clues[: len(words)], title, settings)
    if not heading.cells and _may_be_headed(body, roles, options):
        raise question("which_columns", rows, "cure_heading")
    return roles


def _alike(columns: Sequence[int], heading: Row) -> list[int]:
    """ "Word 1" and "Word 2" both have words to find, but "Word" and "Root word" don't."""
    names = {at: headings.plain(heading.cell(at)) for at in columns}
    if exact := [at for at in columns if headings.is_exact(heading.cell(at))]:
        return [at for at in exact if names[at] == names[exact[0]]]
    are_plural = all(name.endswith("s") for name in names.values())
    return list(columns) if are_plural or len(columns) == 1 else []


def _are_clues(seconds: Sequence[str], firsts: Sequence[str]) -> bool:
    """Says whether the second column has sentences, while the first has far shorter texts."""
    lengths = [len(cell.split()) for cell in seconds]
    first_length = sum(len(cell.split()) for cell in firsts) / len(firsts)
    are_longer = sum(lengths) / len(lengths) >= 1.5 * first_length
    return are_longer and max(lengths) > 2 and share(length > 1 for length in lengths) > 0.3


def _may_be_headed(body: Sequence[Row], roles: Roles, options: Options) -> bool:
    """A first row is data if it has a number, a clue's spaces, or a cell that comes again."""
    wide = [row for row in body if sum(map(bool, row.cells)) > 1]
    if options.heading is not None or options.layout or len(wide) < 2:
        return False
    first, *below = wide
    for at, cell in enumerate(first.cells):
        is_repeated = cell and any(row.cell(at) == cell for row in below)
        if _is_a_number(cell) or is_repeated or (" " in cell and at in roles.clues):
            return False
    return bool(options.named_columns or roles.clues)


def _is_a_number(cell: str) -> bool:
    return not has_letters(cell) and any(map(str.isdecimal, cell))


def _column(name: str, role: Role, heading: Row, numbers: Sequence[int]) -> int:
    folded = [cell.casefold() for cell in heading.cells]
    if name.isdecimal() and int(name) in numbers:
        return numbers.index(int(name))
    if name.casefold() in folded:
        return folded.index(name.casefold())
    names = list(map(excerpt, filter(None, heading.cells[:20])))
    raise InvalidRequest(
        "no_column", f"{role}_column", name=excerpt(name), most=numbers[-1], names=names
    )
