"""The options of the `puzzle` command. One that isn't given is None, so that it isn't sent."""

import re
from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from service.cli.fields import WORDING
from service.cli.translation import Translate
from service.schemas.fields import Direction, Level, Mode
from service.schemas.puzzles import Shape
from service.schemas.sheets import (
    KEYS_PER_PAGE,
    MAX_BOOK_BOARDS,
    BookRequest,
    Listing,
    Paper,
    Style,
)
from service.schemas.words import Layout


def add_puzzle_options(parser: ArgumentParser, _: Translate) -> None:
    parser.usage = _("%(prog)s WORDS_FILE [-o FILE] [options]")
    parser.description = _("Makes a PDF with a puzzle for each list of words in a file.")
    parser.epilog = _("example: %(prog)s themes.xlsx -o book.pdf --style book --page-size 6x9in")
    add = parser.add_argument
    add(
        "words",
        metavar=_("WORDS_FILE"),
        type=Path,
        help=_("words and any clues: text, CSV or .xlsx"),
    )
    add(
        "-o",
        "--output",
        metavar=_("FILE"),
        type=Path,
        default="sheet.pdf",
        help=_("a .pdf, or a .svg for pictures (default: %(default)s)"),
    )
    _add_file_options(parser, _)
    _add_word_options(parser, _)
    _add_grid_options(parser, _)
    _add_page_options(parser, _)
    _add_book_options(parser, _)
    _add_wording_options(parser, _)


def _add_file_options(parser: ArgumentParser, _: Translate) -> None:
    add = parser.add_argument_group(_("reading the file")).add_argument
    add(
        "--layout",
        choices=_choices(Layout),
        help=_("how the file is laid out (default: as its structure shows)"),
    )
    add("--separator", metavar=_("TEXT"), help=_("the text between cells, or the word 'space'"))
    add(
        "--heading", action=BooleanOptionalAction, help=_("whether the first row names the columns")
    )
    add("--words-per-list", metavar="N", type=int, help=_("split longer lists (default: 500)"))
    for part in ("word", "clue", "title"):
        add(
            f"--{part}-column",
            metavar=_("NAME"),
            help=_(f"the {part}s' column: its heading, or its number from 1"),
        )
    add("--sheet", metavar=_("NAME"), help=_("a workbook's sheet to read (default: all)"))
    add(
        "--encoding",
        metavar=_("NAME"),
        help=_("the file's (default: Unicode, or else a Windows code page)"),
    )


def _add_word_options(parser: ArgumentParser, _: Translate) -> None:
    add = parser.add_argument_group(_("hiding the words")).add_argument
    add("--title", metavar=_("TEXT"), help=_("every puzzle's title (default: its list's)"))
    add("--level", choices=_choices(Level), help=_("sets directions, room and filler"))
    add(
        "--directions",
        metavar="E,S,...",
        type=lambda text: _items(text.upper()),
        action="extend",
        help=_("any of {} (default: the level's, or all)").format(", ".join(_choices(Direction))),
    )
    add("--mode", choices=_choices(Mode), help=_("how words are read (default: line)"))
    add(
        "--winding",
        action="store_const",
        const=True,
        help=_("words bend through neighbouring cells"),
    )
    add("--spanning", metavar=_("WORD"), help=_("a --winding word to join opposite edges"))
    add(
        "--no-family-friendly",
        dest="family_friendly",
        action="store_const",
        const=False,
        help=_("let --winding words spell an offensive word between them"),
    )
    add("--message", metavar=_("TEXT"), help=_("spelled by the first letters left over"))
    add(
        "--avoid",
        metavar=_("WORD,..."),
        type=_items,
        action="extend",
        help=_("more words to keep out of the filler"),
    )
    add("--exact-letters", action="store_const", const=True, help=_("keep accents in the grid"))
    add(
        "--copies",
        metavar="N",
        type=count,
        default=1,
        help=_("make N different grids for each list, up to {} in all").format(MAX_BOOK_BOARDS),
    )
    add("--seed", metavar="N", type=int, help=_("make the same puzzles again"))


def _add_grid_options(parser: ArgumentParser, _: Translate) -> None:
    add = parser.add_argument_group(_("grids")).add_argument
    add("--size", metavar="N", type=int, help=_("the side of the grid (default: one that fits)"))
    add("--height", metavar="N", type=int, help=_("the rows, with --width in place of --size"))
    add("--width", metavar="N", type=int, help=_("the columns, with --height"))
    add("--shape", metavar=_("NAME"), choices=_choices(Shape), help=_("one of %(choices)s"))
    add(
        "--mask", metavar=_("FILE"), type=Path, help=_("your own shape: rows of . (in) and # (out)")
    )


def _add_page_options(parser: ArgumentParser, _: Translate) -> None:
    add = parser.add_argument_group(_("pages")).add_argument
    add(
        "--style",
        choices=_choices(Style),
        help=_("a book has facing, numbered pages and no name or date") + _default("style", _),
    )
    add("--paper", choices=_choices(Paper), help=_("the size of a page") + _default("paper", _))
    add(
        "--page-size",
        metavar=_("SIZE"),
        help=_("in place of --paper: 6x9in, 148x210mm and the like"),
    )
    add("--large-print", action="store_const", const=True, help=_("letters of 16 pt or more"))
    add("--list", choices=_choices(Listing), help=_("what is printed under the grid"))
    add("--lower-case", action="store_const", const=True, help=_("print small letters"))
    add("--sort", action="store_const", const=True, help=_("list in alphabetical order"))
    add("--bold", action="store_const", const=True, help=_("bold letters in the grid"))
    add(
        "--no-grid-lines",
        dest="grid_lines",
        action="store_const",
        const=False,
        help=_("no lines between the cells"),
    )
    add("--no-solution", dest="solution", action="store_false", help=_("leave out the answer keys"))


def _add_book_options(parser: ArgumentParser, _: Translate) -> None:
    add = parser.add_argument_group(_("books")).add_argument
    add("--book-title", metavar=_("TEXT"), help=_("printed at the foot of each page"))
    add(
        "--first-page",
        metavar="N",
        type=int,
        help=_("the first page's number; odd pages are right-hand ones")
        + _default("first_page", _),
    )
    add(
        "--keys-per-page",
        type=int,
        choices=KEYS_PER_PAGE,
        help=_("the answer keys on a page (default: 4, or fewer in large print)"),
    )


def _add_wording_options(parser: ArgumentParser, _: Translate) -> None:
    add = parser.add_argument_group(_("wording, in place of the language's own")).add_argument
    for part, meaning in WORDING.items():
        add(f"--wording-{part}", metavar=_("TEXT"), help=_(meaning))


def _choices(enumeration: Any) -> list[str]:
    return list(TypeAdapter(enumeration).json_schema()["enum"])


def _default(field: str, _: Translate) -> str:
    return _(" (default: {})").format(BookRequest.model_fields[field].default)


def _items(text: str) -> list[str]:
    """Splits at line ends as well as commas, so that `"$(cat words.txt)"` works."""
    return [item.strip() for item in re.split("[,\n]", text) if item.strip()]


def count(text: str) -> int:
    """argparse names this function in its error. Too large a count is refused later."""
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number
