"""Makes a worksheet or a book from a file of words, or names every list that stands in the way."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from service.cli.client import Client, Refused
from service.cli.fields import (
    BOOK,
    BOOK_FLAGS,
    BOOK_ONLY,
    GENERATING,
    PAGE,
    PICTURE,
    SHEET,
    flag_for,
    given,
)
from service.cli.generating import Generator, Puzzle
from service.cli.lists import ImportedList, read_lists
from service.cli.messages import Messages
from service.cli.refusals import complaints_in, describe, explain
from service.cli.terminal import check_folder, failure, printable, read_file, tell, write_file
from service.schemas.sheets import CONTINUED_HEADER, FEWER_KEYS_HEADER, MAX_BOOK_BOARDS

_TTL_SECONDS = 3600
_NO_BOARD = "0" * 32


def make_sheets(client: Client, options: Namespace, say: Messages) -> None:
    _check_output(client, options, say)
    settings = _settings(options, say)
    lists = read_lists(client, options, say)
    _check_count(len(lists), options.copies, say)
    for file, content in _SheetMaker(client, options, say, lists).make(settings).items():
        write_file(file, content, say)
        print(printable(str(file)))


def _is_a_picture(file: Path) -> bool:
    return file.suffix.lower() == ".svg"


def _check_output(client: Client, options: Namespace, say: Messages) -> None:
    """Finds a wrong flag for printing before any puzzle is made."""
    check_folder(options.output, say)
    if _is_a_picture(options.output):
        for field, option in (PAGE | BOOK_ONLY).items():
            if getattr(options, option) is not None:
                raise failure(say.only_for_a_pdf, flag=flag_for(field, BOOK), file=options.output)
    elif options.output.suffix.lower() not in (".pdf", ""):
        raise failure(say.wrong_ending, file=options.output)
    elif given(options, PAGE | BOOK_ONLY):
        try:  # The service checks a book's options before it looks for its boards.
            client.post("/sheets", json=given(options, BOOK) | {"boards": [_NO_BOARD]})
        except Refused as refused:
            if refused.code != "board_not_found":
                raise explain(refused, BOOK_FLAGS, say) from None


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
        self._generator = Generator(client, say, lists)
        self._puzzles, self._faults = self._generator.puzzles, self._generator.faults

    def make(self, settings: dict[str, Any]) -> dict[Path, bytes]:
        self._generator.generate(settings, self._options.copies)
        if _is_a_picture(self._options.output) and not self._faults:
            return dict(self._pictures())
        if _is_a_picture(self._options.output) or not self._puzzles:
            raise SystemExit(self._report([]))
        # The boards that were made are printed even if others failed, to find their faults too.
        printed, side = self._print_at_a_side_that_fits()
        if isinstance(printed, Refused) or self._faults:
            raise SystemExit(self._report(self._note(printed)))
        self._tell_sizes(side)
        self._tell_continued(printed)
        if count := printed.headers.get(FEWER_KEYS_HEADER):
            tell(self._say.fewer_keys.format(count=count))
        return {self._options.output: printed.content}

    def _pictures(self) -> Iterator[tuple[Path, bytes]]:
        output, query = self._options.output, given(self._options, PICTURE)
        for number, puzzle in enumerate(self._puzzles, 1):
            path = f"/boards/{puzzle.board['id']}/image"
            name = output.stem + f"-{number:0{len(str(self._total))}}" * (self._total > 1)
            yield output.with_stem(name), self._client.download("GET", path, params=query).content
            if self._options.solution:
                key = self._client.download("GET", path, params=query | {"solution": True})
                yield output.with_stem(f"{name}-key"), key.content

    def _print_at_a_side_that_fits(self) -> tuple[httpx.Response | Refused, int | None]:
        """Only the service can measure a page, so each try learns what would fit the next."""
        side = self._generator.usual_side(roomy=self._options.style == "book")
        if self._total > 1:
            tell(self._say.printing)
        while True:
            if side:
                self._generator.resize_all(side)
            printed = self._print()
            smaller = [
                fitting
                for puzzle, fitting in self._sides_that_would_fit(printed)
                if puzzle.has_any_size
                and 0 < fitting < puzzle.side
                and self._generator.resize(puzzle, fitting)
            ]
            if not (side and smaller):
                return printed, side
            side = min(side, *smaller)

    def _sides_that_would_fit(self, printed: httpx.Response | Refused) -> list[tuple[Puzzle, int]]:
        if not isinstance(printed, Refused):
            return [(self._puzzles[at], side) for at, _, side in _continued_in(printed)]
        errors = printed.errors or [printed.problem | {"pointer": "/boards/0"}]
        return [
            (
                self._puzzles[int(error["pointer"].rpartition("/")[2])],
                min(values["most_height"], values["most_width"]),
            )
            for error in errors
            if "most_width" in (values := error.get("values", {}))
        ]

    def _print(self) -> httpx.Response | Refused:
        ids = [puzzle.board["id"] for puzzle in self._puzzles]
        try:
            if self._total == 1 and not given(self._options, BOOK_ONLY):
                query = given(self._options, SHEET)
                return self._client.download("GET", f"/boards/{ids[0]}/sheet", params=query)
            fields = {"keys_per_page": 1} if self._total == 1 else {}
            body = fields | given(self._options, BOOK) | {"boards": ids}
            return self._client.download("POST", "/sheets", json=body)
        except Refused as refused:
            return refused

    def _tell_sizes(self, side: int | None) -> None:
        if side and self._total > 1:
            tell(self._say.chosen_size.format(side=side))
            others = {p.place: p.side for p in self._puzzles if p.has_any_size and p.side > side}
            for place, own in others.items():
                tell(self._say.other_size.format(list=self._lists[place].heading, side=own))

    def _tell_continued(self, printed: httpx.Response) -> None:
        by_list = {self._puzzles[each[0]].place: each for each in _continued_in(printed)}
        for place, (at, fitting, side) in by_list.items():  # Copies run over alike.
            puzzle, say = self._puzzles[at], self._say
            counts = {"fitting": fitting, "words": len(puzzle.board["words"])}
            longest = max(len(word["path"]) for word in puzzle.board["words"])
            may_fit = side >= longest and not puzzle.has_any_size
            cure = say.would_fit.format(side=side) if may_fit else say.no_size_fits
            tell(f"{say.continued.format(list=self._lists[place].heading, **counts)} {cure}")

    def _note(self, printed: httpx.Response | Refused) -> list[str]:
        """Adds each board's faults to those of its list, and returns those of the whole book."""
        of_the_book = []
        if isinstance(printed, Refused):
            for complaint in complaints_in(printed, BOOK_FLAGS, self._say):
                if complaint.field == "boards" and complaint.item is not None:
                    place = self._puzzles[complaint.item].place
                    self._faults.setdefault(place, []).append(complaint.text)
                else:
                    of_the_book.append(describe(complaint, BOOK_FLAGS, self._say))
        return of_the_book

    def _report(self, faults_of_the_book: list[str]) -> str:
        report = []
        for place, faults in sorted(self._faults.items()):
            report.append(self._lists[place].heading)
            report += [f"  {fault}" for fault in dict.fromkeys(faults)]  # Copies fail alike.
        report += faults_of_the_book
        if self._faults and len(self._lists) > 1:
            counts = {"faulty": len(self._faults), "lists": len(self._lists)}
            report.append(self._say.nothing_written.format(**counts))
        return "\n".join(report)


def _continued_in(printed: httpx.Response) -> list[list[int]]:
    continued: list[list[int]] = json.loads(printed.headers.get(CONTINUED_HEADER, "[]"))
    return continued
