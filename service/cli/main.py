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
from service.cli.translation import Translate, translating
from service.languages import LANGUAGES
from service.solver.boards.rules import Mode

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(sys.argv[1:] if arguments is None else arguments)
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


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Finds the language first, because help and errors are given while parsing."""
    first_look = argparse.ArgumentParser(add_help=False)
    first_look.add_argument("--language", nargs="?")
    with translating(first_look.parse_known_args(arguments)[0].language) as translate:
        return _parser(translate, with_puzzle_options="puzzle" in arguments).parse_args(arguments)


def _run(options: argparse.Namespace) -> None:
    """Imports late, so that the server doesn't load httpx and a client doesn't load uvicorn."""
    if options.command == "serve":
        from service.cli.serve import serve

        serve(options)
        return

    if options.command in ("backup", "restore"):
        from service.cli import storage

        (storage.back_up if options.command == "backup" else storage.restore)(options)
        return

    from service.cli import games
    from service.cli.client import Refused, connect
    from service.cli.fields import PLAY_FLAGS, PUZZLE_FLAGS
    from service.cli.refusals import explain

    say = MESSAGES.get(options.language, MESSAGES["en"])
    with connect(options.url, say) as client:
        try:
            if options.command == "combos":
                games.answer_combos(client, options.file, options.any_order, say)
            elif options.command == "puzzle":
                from service.cli.puzzle import make_sheets

                make_sheets(client, options, say)
            elif options.soup:
                games.play_soup(client, options, say)
            else:
                games.play_dice(client, options, say)
        except Refused as refused:
            flags = {"puzzle": PUZZLE_FLAGS, "play": PLAY_FLAGS}.get(options.command, {})
            raise explain(refused, flags, say) from None


def _parser(_: Translate, *, with_puzzle_options: bool) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="letter-soup", description="Word soups, Boggle-style dice and key combos."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)

    store = argparse.ArgumentParser(add_help=False)
    store.add_argument(
        "--data-file",
        metavar="FILE",
        help="where data is kept, or `none`; LETTER_SOUP_REDIS_URL takes its place "
        "(default: LETTER_SOUP_DATA_FILE, or else letter-soup.db)",
    )
    serve = commands.add_parser("serve", parents=[store], help="run the HTTP service")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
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

    backup = commands.add_parser(
        "backup", parents=[store], help="copy all that is stored to a file"
    )
    backup.add_argument("file", metavar="FILE", type=Path, help="it may replace an earlier backup")
    restore = commands.add_parser("restore", parents=[store], help="fill the store from a backup")
    restore.add_argument("file", metavar="FILE", type=Path, help="a backup, or any data file")
    restore.add_argument("--replace", action="store_true", help="first delete all that is stored")

    client = argparse.ArgumentParser(add_help=False)
    client.add_argument(
        "--url",
        help=_("a running service, with its key in LETTER_SOUP_CLIENT_KEY (default: in process)"),
    )
    client.add_argument(
        "--language",
        choices=LANGUAGES,
        metavar=_("CODE"),
        default="en",
        help=_("default: %(default)s"),
    )

    play = commands.add_parser("play", parents=[client], help=_("play dice, or search a soup"))
    play.add_argument("--soup", metavar=_("FILE"), type=Path, help=_("search this grid, not dice"))
    play.add_argument("--mode", choices=get_args(Mode), help=_("how words are read"))
    play.add_argument(
        "--dictionary",
        metavar=_("NAME"),
        nargs="?",
        const="",
        help=_("accept only real words (default NAME: the language)"),
    )
    play.add_argument(
        "--no-family-friendly",
        dest="family_friendly",
        action="store_false",
        help=_("allow offensive words"),
    )
    play.add_argument("--size", type=int, help=_("the side of the roll (default: 4)"))
    play.add_argument("--seed", type=int, help=_("roll the same board again"))

    combos = commands.add_parser(
        "combos", parents=[client], help=_("answer a batch file of combos")
    )
    combos.add_argument(
        "file", metavar=_("FILE"), nargs="?", type=Path, help=_("default: standard input")
    )
    combos.add_argument(
        "--exact-order", dest="any_order", action="store_false", help=_("keys must be in order")
    )

    puzzle = commands.add_parser("puzzle", parents=[client], help=_("make a worksheet or a book"))
    if with_puzzle_options:  # They come from the schemas, which are slow to import.
        from service.cli.puzzle_options import add_puzzle_options

        add_puzzle_options(puzzle, _)
    return parser
