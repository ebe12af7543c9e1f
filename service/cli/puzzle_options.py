"""The options of the `puzzle` command. One that isn't given is None, so that it isn't sent."""

import re
from argparse import ArgumentParser
from pathlib import Path
from typing import get_args

from service.cli.fields import WORDING
from service.solver.boards.board import Mode
from service.solver.puzzles.shapes import SHAPES

MAX_PUZZLES = 200  # One PDF holds this many.


def add_puzzle_options(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s WORDS_FILE [-o FILE] [options]"
    parser.description = "Makes a PDF with a puzzle for each list of words in a file."
    parser.epilog = "example: %(prog)s themes.xlsx -o book.pdf --style book --page-size 6x9in"
    add = parser.add_argument
    add("words", metavar="WORDS_FILE", type=Path, help="words and any clues: text, CSV or .xlsx")
    add("-o", "--output", metavar="FILE", type=Path, default="sheet.pdf", help="default: sheet.pdf")
    _add_file_options(parser)
    _add_word_options(parser)
    _add_grid_options(parser)
    _add_page_options(parser)
    _add_book_options(parser)
    _add_wording_options(parser)


def _add_file_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the file").add_argument
    add(
        "--layout",
        choices=("words", "clues", "table", "rows", "columns"),
        help="how the file is laid out (default: as it looks)",
    )
    for part in ("word", "clue", "title"):
        add(
            f"--{part}-column",
            metavar="NAME",
            help=f"the {part}s' column: its heading, or its number from 1",
        )
    add("--sheet", metavar="NAME", help="a workbook's sheet to read (default: all)")
    add(
        "--encoding",
        metavar="NAME",
        help="the file's (default: Unicode, or else the language's Windows code page)",
    )


def _add_word_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("hiding the words").add_argument
    add("--title", metavar="TEXT", help="every puzzle's title (default: its list's)")
    add("--level", choices=("easy", "medium", "hard"), help="sets directions, room and filler")
    add(
        "--directions",
        metavar="E,S,...",
        type=lambda text: _items(text.upper()),
        action="extend",
        help="any of N, NE, E, SE, S, SW, W and NW (default: the level's, or all)",
    )
    add("--mode", choices=get_args(Mode), help="how words are read (default: line)")
    add("--winding", action="store_const", const=True, help="words bend through neighbouring cells")
    add("--spanning", metavar="WORD", help="a --winding word to join opposite edges")
    add(
        "--no-family-friendly",
        dest="family_friendly",
        action="store_const",
        const=False,
        help="let --winding words spell an offensive word between them",
    )
    add("--message", metavar="TEXT", help="spelled by the first letters left over")
    add(
        "--avoid",
        metavar="WORD,...",
        type=_items,
        action="extend",
        help="more words to keep out of the filler",
    )
    add("--exact-letters", action="store_const", const=True, help="keep accents in the grid")
    add(
        "--copies",
        metavar="N",
        type=int,
        choices=range(1, MAX_PUZZLES + 1),
        default=1,
        help=f"make N different grids for each list, up to {MAX_PUZZLES} in all",
    )
    add("--seed", metavar="N", type=int, help="make the same puzzles again")


def _add_grid_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("grids").add_argument
    add("--size", metavar="N", type=int, help="the side of the grid (default: one that suits)")
    add("--height", metavar="N", type=int, help="the rows, with --width in place of --size")
    add("--width", metavar="N", type=int, help="the columns, with --height")
    add("--shape", metavar="NAME", choices=SHAPES, help="one of %(choices)s")
    add("--mask", metavar="FILE", type=Path, help="your own shape: rows of . (in) and # (out)")


def _add_page_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("pages").add_argument
    add(
        "--style",
        choices=("worksheet", "book"),
        help="a book has facing, numbered pages and no name or date (default: worksheet)",
    )
    add("--paper", choices=("a4", "letter"), help="default: a4")
    add("--page-size", metavar="SIZE", help="in place of --paper: 6x9in, 148x210mm and the like")
    add("--large-print", action="store_const", const=True, help="letters of 16 pt or more")
    add("--list", choices=("words", "clues", "none"), help="what is printed under the grid")
    add("--lower-case", action="store_const", const=True, help="print small letters")
    add("--no-solution", dest="solution", action="store_false", help="leave out the answer keys")


def _add_book_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("books").add_argument
    add("--book-title", metavar="TEXT", help="printed at the foot of each page")
    add(
        "--first-page",
        metavar="N",
        type=int,
        help="the first page's number; odd pages are right-hand ones (default: 1)",
    )
    add(
        "--keys-per-page",
        type=int,
        choices=(1, 2, 4, 6),
        help="the most answer keys on a page (default: 4)",
    )


def _add_wording_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("wording, in place of the language's own").add_argument
    for part, meaning in WORDING.items():
        add(f"--wording-{part}", metavar="TEXT", help=meaning)


def _items(text: str) -> list[str]:
    """Splits at line ends as well as commas, so that `"$(cat words.txt)"` works."""
    return [item.strip() for item in re.split("[,\n]", text) if item.strip()]
