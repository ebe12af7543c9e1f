"""The terminal games. They only read input and print answers, and the service has the rules."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from service.cli.client import Client, Refused
from service.cli.messages import Messages
from service.cli.terminal import printable, read_file

_MISSED_SHOWN = 10
_YES = ("Y", "YES", "S", "SI", "SÍ")
_NO = ("N", "NO")


def play_dice(client: Client, options: Namespace, say: Messages) -> None:
    request = _rules(options) | {"size": options.size, "seed": options.seed}
    board = client.post("/boards", json=request)
    found: dict[str, int] = {}
    for text in _dice_guesses(board, say):
        result = _search(client, board, text, say)
        if result is None:
            continue
        if not result["found"]:
            print(_describe(_why_not(result, say), result))
            continue
        print(_describe(say.repeated if result["word"] in found else say.valid, result))
        found[result["word"]] = result["points"]
    if board["dictionary"]:
        _print_summary(client, board, found, say)


def play_soup(client: Client, options: Namespace, say: Messages) -> None:
    soup = read_file(options.soup, say)
    board = client.post("/boards/import", params=_rules(options), content=soup)
    print(_grid_text(board))
    while (line := _ask(say.ask_soup_word)) is not None:
        word, _, rest = line.partition(".")
        if not word.strip():
            continue
        if result := _search(client, board, word, say):
            by_mode = say.reads if result["found"] else say.does_not_read
            is_about_place = result["reason"] in (None, "not_on_board")
            message = by_mode[result["mode"]] if is_about_place else _why_not(result, say)
            print(_describe(message, result))
        if not _wants_another(rest, say):
            return


def answer_combos(client: Client, file: Path | None, any_order: bool, say: Messages) -> None:
    data = sys.stdin.buffer.read() if file is None or file == Path("-") else read_file(file, say)
    answers = client.post("/combos/batch", params={"any_order": any_order}, content=data)["answers"]
    sys.stdout.writelines(f"{printable(answer or '')}\n" for answer in answers)


def _rules(options: Namespace) -> dict[str, Any]:
    dictionary = options.language if options.dictionary == "" else options.dictionary
    fields = {
        "language": options.language,
        "mode": options.mode,
        "dictionary": dictionary,
        "family_friendly": options.family_friendly,
    }
    return {name: value for name, value in fields.items() if value}


def _dice_guesses(board: Any, say: Messages) -> Iterator[str]:
    while True:
        print(f"\n{_grid_text(board)}")
        line = _ask(say.ask_dice_word)
        if line is None or line.upper() == "X":
            return
        if line:
            yield line


def _wants_another(typed_ahead: str, say: Messages) -> bool:
    answer: str | None = typed_ahead.strip()
    while answer is not None and answer.upper() not in _YES + _NO:
        answer = _ask(say.ask_to_go_on)
    return answer is not None and answer.upper() in _YES


def _search(client: Client, board: Any, text: str, say: Messages) -> Any:
    """Returns the result. If the service can't judge the word, prints why and returns None."""
    try:
        return client.post(f"/boards/{board['id']}/search", json={"word": text})
    except Refused as refused:
        message = {"invalid_request": say.not_a_word, "too_hard": say.too_hard}
        if refused.code not in message:
            raise
        print(message[refused.code])
        return None


def _print_summary(client: Client, board: Any, found: dict[str, int], say: Messages) -> None:
    solved = client.post(f"/boards/{board['id']}/solve", json={})
    others = [each for each in solved.pop("words") if each["word"] not in found]
    missed = [each["word"] for each in [each for each in others if each["common"]] or others]
    print(say.score.format(points=sum(found.values()), words=len(found), **solved))
    if missed:
        print(printable(say.best_missed.format(words=", ".join(missed[:_MISSED_SHOWN]))))


def _why_not(result: Any, say: Messages) -> str:
    return getattr(say, result["reason"], "{detail}")


def _describe(message: str, result: Any) -> str:
    cells = result["matches"][0]["path"] if result["matches"] else []
    path = " ".join(f"({cell['row']},{cell['col']})" for cell in cells)
    return printable(message.format(path=path, **result))


def _grid_text(board: Any) -> str:
    width = max(len(tile) for row in board["rows"] for tile in row) + 1
    rows = ("".join(tile.ljust(width) for tile in row).rstrip() for row in board["rows"])
    return "\n".join(map(printable, rows))


def _ask(prompt: str) -> str | None:
    """Returns None at the end of input."""
    try:
        line = input(prompt).strip()
    except EOFError:
        line = None
    if line is None or not sys.stdin.isatty():
        print()  # No terminal echoed a newline, so print one.
    return line
