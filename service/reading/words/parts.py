"""What the readers of words take and give."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

from service.errors import InvalidFile, because
from service.reading.rows import Row, Skipped

Layout = Literal["words", "clues", "table", "rows", "columns"]
Take = Literal["all", "first_column", "first_word"]
SettingName = Literal["level", "size", "message"]
Role = Literal["word", "clue", "title", SettingName]

NEARLY_ALL = 0.8
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 1000, 2000
_PREVIEW_ROWS, _PREVIEW_CELLS, _PREVIEW_CHARACTERS = 10, 50, 100
_WORDS_IN_A_SENTENCE = 4


class Options(NamedTuple):
    """What the caller has said of the file. A column is named by its heading or its number."""

    layout: Layout | None = None
    separator: str | None = None
    heading: bool | None = None
    word_column: str | None = None
    clue_column: str | None = None
    title_column: str | None = None
    is_dictionary: bool = False  # It has no titles, and its words have no digits.
    take: Take | None = None

    @property
    def named_columns(self) -> dict[Role, str]:
        names: dict[Role, str | None] = {
            "word": self.word_column,
            "clue": self.clue_column,
            "title": self.title_column,
        }
        return {role: name for role, name in names.items() if name}


class Entry(NamedTuple):
    line: int
    word: str  # It is as it was typed.
    clue: str = ""


class Title(NamedTuple):
    """The entries that follow belong to the list with this title."""

    line: int
    text: str


class Setting(NamedTuple):
    """It is for the puzzle of the list that is being read."""

    line: int
    name: SettingName
    value: str | int


Item = Entry | Title | Setting | Skipped


class Column(NamedTuple):
    number: int
    heading: str | None
    role: Role | None


class Part(NamedTuple):
    """A sheet, a list in JSON, or a whole text. Its items are read as they are asked for."""

    layout: Layout
    items: Iterable[Item]
    columns: Sequence[Column] = ()
    title: str | None = None


def skipped(row: Row, reason: str) -> Skipped:
    return Skipped(row.number, row.text, because(reason))


def sampled(rows: Iterable[Row]) -> tuple[list[Row], Iterator[Row]]:
    """Returns the first rows, which show the structure, and then all of the rows."""
    rest = iter(rows)
    top = list(islice(rest, _SAMPLE_ROWS))
    return top, chain(top, rest)


def shortened(lines: Iterable[Row]) -> list[Row]:
    """The start of a line shows its structure, and a whole dictionary may be on one."""
    return [line._replace(text=line.text[:_SAMPLE_CHARACTERS]) for line in lines]


def share(facts: Iterable[object]) -> float:
    truths = list(map(bool, facts))
    return sum(truths) / len(truths) if truths else 0


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_a_sentence(text: str) -> bool:
    return len(text.split(maxsplit=_WORDS_IN_A_SENTENCE)) >= _WORDS_IN_A_SENTENCE


def may_start_with_titles(groups: Sequence[Sequence[str]]) -> bool:
    """Capitals decide nothing, but if only the firsts have them, that is a reason to ask."""
    firsts = all(group[0][:1].isupper() for group in groups)
    return firsts and share(text[:1].islower() for group in groups for text in group[1:]) > 0.5


def question(
    reason: Literal["which_columns", "which_separator"], rows: Sequence[Row], *cures: str
) -> InvalidFile:
    """`cures` are the reasons that word the options which may settle it."""
    preview = [
        [cell[:_PREVIEW_CHARACTERS] for cell in row.cells[:_PREVIEW_CELLS] or [row.text.strip()]]
        for row in rows[:_PREVIEW_ROWS]
    ]
    return InvalidFile(reason, preview=preview, cures=list(map(because, cures)))


def which_columns(rows: Sequence[Row], options: Options, *cures: str) -> InvalidFile:
    """A dictionary's upload has other options than a puzzle's list."""
    for_dictionary = ("cure_column_of_dictionary",)
    return question("which_columns", rows, *(for_dictionary if options.is_dictionary else cures))
