"""Makes a worksheet or a book from a file of words, or names every list that stands in the way."""

from argparse import Namespace
from collections import defaultdict
from typing import Any

from service.cli.client import Client, Refused
from service.cli.fields import BOOK, BOOK_FLAGS, BOOK_ONLY, GENERATING, PUZZLE_FLAGS, SHEET, given
from service.cli.lists import ImportedList, read_lists
from service.cli.messages import Messages
from service.cli.refusals import Complaint, complaints_in, describe
from service.cli.terminal import failure, printable, read_file, show_count, tell, write_file
from service.schemas.sheets import MAX_BOOK_BOARDS

_TTL_SECONDS = 3600


def make_sheets(client: Client, options: Namespace, say: Messages) -> None:
    settings = _settings(options, say)
    lists = read_lists(client, options, say)
    _check_count(len(lists), options.copies, say)
    pdf = _SheetMaker(client, options, say, lists).make(settings)
    write_file(options.output, pdf, say)
    print(printable(str(options.output)))


def _settings(options: Namespace, say: Messages) -> dict[str, Any]:
    """Returns the fields that all the puzzles share."""
    settings = given(options, GENERATING) | {"ttl_seconds": _TTL_SECONDS}
    if options.mask:
        text = read_file(options.mask, say).decode("utf-8-sig", "replace")
        settings["mask"] = [row.strip() for row in text.rstrip().splitlines()]
    return settings


def _check_count(lists: int, copies: int, say: Messages) -> None:
    if lists * copies > MAX_BOOK_BOARDS:
        cure = say.split_the_file if lists > MAX_BOOK_BOARDS else say.fewer_copies
        message = f"{say.too_many_puzzles} {cure}"
        raise failure(
            message, puzzles=lists * copies, most=MAX_BOOK_BOARDS, copies=MAX_BOOK_BOARDS // lists
        )


class _SheetMaker:
    def __init__(
        self, client: Client, options: Namespace, say: Messages, lists: list[ImportedList]
    ) -> None:
        self._client, self._options, self._say, self._lists = client, options, say, lists
        self._total = len(lists) * options.copies
        self._boards: list[tuple[str, int]] = []  # Each is a board's id and its list's place.
        self._faults: dict[int, list[str]] = defaultdict(list)  # The key is a list's place.
        self._faults_of_the_book: list[str] = []

    def make(self, settings: dict[str, Any]) -> bytes:
        self._generate_all(settings)
        # The boards that were made are printed even if others failed, to find their faults too.
        pdf: bytes | None = self._print() if self._boards else None
        if pdf is None or self._faults:
            raise SystemExit(self._report())
        return pdf

    def _generate_all(self, settings: dict[str, Any]) -> None:
        for done in range(self._total):
            place = done // self._options.copies
            if place not in self._faults:
                seed = {"seed": settings["seed"] + done} if "seed" in settings else {}
                self._generate(place, settings | seed)
            if self._total > 1:
                show_count(self._say.making, done + 1, self._total)

    def _generate(self, place: int, settings: dict[str, Any]) -> None:
        fields, lines, _ = self._lists[place]
        try:
            board = self._client.post("/boards/generate", json=fields | settings)
        except Refused as refused:
            complaints = complaints_in(refused, PUZZLE_FLAGS, self._say)
            if not _depends_on_the_list(refused, complaints, settings):
                raise
            self._faults[place] = [describe(c, PUZZLE_FLAGS, self._say, lines) for c in complaints]
        else:
            self._boards.append((board["id"], place))

    def _print(self) -> Any:
        """Returns the PDF, or None if it was refused."""
        ids = [board_id for board_id, _ in self._boards]
        if self._total > 1:
            tell(self._say.printing)
        try:
            if self._total == 1 and not given(self._options, BOOK_ONLY):
                query = given(self._options, SHEET)
                return self._client.request("GET", f"/boards/{ids[0]}/sheet", params=query)
            fields = {"keys_per_page": 1} if self._total == 1 else {}
            return self._client.post(
                "/sheets", json=fields | given(self._options, BOOK) | {"boards": ids}
            )
        except Refused as refused:
            for complaint in complaints_in(refused, BOOK_FLAGS, self._say):
                if complaint.field == "boards" and complaint.item is not None:
                    _, place = self._boards[complaint.item]
                    self._faults[place].append(complaint.text)
                else:
                    self._faults_of_the_book.append(describe(complaint, BOOK_FLAGS, self._say))
            return None

    def _report(self) -> str:
        report = []
        for place, faults in sorted(self._faults.items()):
            report.append(self._lists[place].heading)
            report += [f"  {fault}" for fault in dict.fromkeys(faults)]  # Copies fail alike.
        report += self._faults_of_the_book
        if self._faults and len(self._lists) > 1:
            counts = {"faulty": len(self._faults), "lists": len(self._lists)}
            report.append(self._say.nothing_written.format(**counts))
        return "\n".join(report)


def _depends_on_the_list(
    refused: Refused, complaints: list[Complaint], settings: dict[str, Any]
) -> bool:
    """A wrong flag or a failing service would refuse every list alike, so it is told once."""
    if refused.code != "invalid_request":
        return refused.code in ("words_do_not_fit", "too_hard")
    own_fields = {"words", "clues", "title"} - settings.keys()
    # The word to span the grid must be in the list, so either may be the one to change.
    return any(complaint.field in {*own_fields, "spanning"} for complaint in complaints)
