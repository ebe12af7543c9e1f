"""Parses the command line and runs the command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from service import __version__
from service.cli.messages import MESSAGES
from service.cli.puzzle_options import add_puzzle_options
from service.languages import LANGUAGES
from service.solver.boards.board import Mode

_INTERRUPTED = 130
_SHOW_DEFAULT = "default: %(default)s"


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print()
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Discard the rest, or Python complains as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _run(options: argparse.Namespace) -> None:
    """Imports late, so that the server doesn't load httpx and a client doesn't load uvicorn."""
    if options.command == "serve":
        from service.cli.serve import serve

        serve(options)
        return

    from service.cli import games, puzzle
    from service.cli.client import connect

    say = MESSAGES.get(options.language, MESSAGES["en"])
    with connect(options.url, say) as client:
        if options.command == "combos":
            games.answer_combos(client, options.file, options.any_order, say)
        elif options.command == "puzzle":
            puzzle.make_sheets(client, options, say)
        elif options.soup:
            games.play_soup(client, options, say)
        else:
            games.play_dice(client, options, say)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="letter-soup", description="Word soups, Boggle-style dice and key combos."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help="run the HTTP service")
    serve.add_argument("--host", default="127.0.0.1", help=_SHOW_DEFAULT)
    serve.add_argument("--port", type=int, default=8000, help=_SHOW_DEFAULT)
    serve.add_argument("--workers", type=int, default=1, help="above 1 needs LETTER_SOUP_REDIS_URL")
    serve.add_argument(
        "--http",
        choices=("h11", "zttp"),
        help="the HTTP parser (default: zttp if the extra `fast` is installed, or else h11)",
    )
    serve.add_argument(
        "--root-path", default="", metavar="PATH", help="the prefix that a proxy in front strips"
    )
    serve.add_argument(
        "--no-access-log", dest="access_log", action="store_false", help="don't log each request"
    )

    client = argparse.ArgumentParser(add_help=False)
    client.add_argument(
        "--url",
        help="a running service, with its key in LETTER_SOUP_CLIENT_KEY (default: in process)",
    )
    client.add_argument(
        "--language", choices=LANGUAGES, metavar="CODE", default="en", help=_SHOW_DEFAULT
    )

    play = commands.add_parser("play", parents=[client], help="play dice, or search a soup")
    play.add_argument("--soup", metavar="FILE", type=Path, help="search this grid, not dice")
    play.add_argument("--mode", choices=get_args(Mode), help="how words are read")
    play.add_argument(
        "--dictionary",
        metavar="NAME",
        nargs="?",
        const="",
        help="accept only real words (default NAME: the language)",
    )
    play.add_argument(
        "--no-family-friendly",
        dest="family_friendly",
        action="store_false",
        help="allow offensive words",
    )
    play.add_argument("--size", type=int, help="the side of the roll (default: 4)")
    play.add_argument("--seed", type=int, help="roll the same board again")

    combos = commands.add_parser("combos", parents=[client], help="answer a batch file of combos")
    combos.add_argument("file", nargs="?", type=Path, help="default: standard input")
    combos.add_argument(
        "--exact-order", dest="any_order", action="store_false", help="keys must be in order"
    )

    puzzle = commands.add_parser("puzzle", parents=[client], help="make a worksheet or a book")
    add_puzzle_options(puzzle)
    return parser
