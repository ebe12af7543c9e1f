"""Has the service make a puzzle of each list, and makes them again at another size if asked."""

from dataclasses import dataclass
from math import sqrt
from statistics import median
from typing import Any

from service.cli.client import Client, Refused
from service.cli.fields import PUZZLE_FLAGS
from service.cli.lists import ImportedList
from service.cli.messages import Messages
from service.cli.refusals import Complaint, complaints_in, describe
from service.cli.terminal import show_count

_SET_THE_SIZE = {"size", "height", "width", "mask", "spanning"}
_BOOK_DENSITY = 0.58  # A book has about this many of its words' letters for each cell.
_OUTLIER = 1.35  # A grid this much larger than most doesn't set the size of the others.


@dataclass
class Puzzle:
    place: int  # This is its list's.
    request: dict[str, Any]
    board: dict[str, Any]

    @property
    def side(self) -> int:
        return int(self.board["width"])

    @property
    def roomy_side(self) -> int:
        """Left to itself, the service packs the words into a grid with hardly any filler."""
        if not {"level", "shape", "winding"}.isdisjoint(self.request):
            return self.side
        letters = sum(len(word["path"]) for word in self.board["words"])
        return max(self.side, round(sqrt(letters / _BOOK_DENSITY)))

    @property
    def has_any_size(self) -> bool:
        return _SET_THE_SIZE.isdisjoint(self.request)


class Generator:
    def __init__(self, client: Client, say: Messages, lists: list[ImportedList]) -> None:
        self._client, self._say, self._lists = client, say, lists
        self.puzzles: list[Puzzle] = []
        self.faults: dict[int, list[str]] = {}  # The key is a list's place.

    def generate(self, settings: dict[str, Any], copies: int) -> None:
        """`settings` are the flags, which win over what the file says."""
        total = len(self._lists) * copies
        for done in range(total):
            if (place := done // copies) not in self.faults:
                seed = {"seed": settings["seed"] + done} if "seed" in settings else {}
                self._generate(place, settings | seed)
            if total > 1:
                show_count(self._say.making, done + 1, total)

    def usual_side(self, *, roomy: bool) -> int | None:
        """Gives a side that nearly all the puzzles with no size of their own have room in."""
        sides = [p.roomy_side if roomy else p.side for p in self.puzzles if p.has_any_size]
        return max((side for side in sides if side <= median(sides) * _OUTLIER), default=None)

    def resize_all(self, side: int) -> None:
        """A puzzle whose words don't allow that side gets the nearest that they do."""
        for puzzle in self.puzzles:
            if puzzle.has_any_size and puzzle.side != side:
                for tried in range(side, max(puzzle.side, side + 1)):
                    if self.resize(puzzle, tried):
                        break

    def resize(self, puzzle: Puzzle, side: int) -> bool:
        try:
            puzzle.board = self._client.post(
                "/boards/generate", json=puzzle.request | {"size": side}
            )
        except Refused as refused:
            if refused.code not in ("words_do_not_fit", "too_hard"):
                raise
            return False
        return True

    def _generate(self, place: int, settings: dict[str, Any]) -> None:
        fields, lines, _ = self._lists[place]
        if not _SET_THE_SIZE.isdisjoint(settings.keys() - {"spanning"}):
            fields = {name: value for name, value in fields.items() if name != "size"}
        try:
            board = self._client.post("/boards/generate", json=fields | settings)
        except Refused as refused:
            complaints = complaints_in(refused, PUZZLE_FLAGS, self._say)
            own_fields = {"words", "clues", "title", *fields} - settings.keys()
            if not _depends_on_the_list(refused, complaints, own_fields):
                raise
            self.faults[place] = [describe(c, PUZZLE_FLAGS, self._say, lines) for c in complaints]
        else:
            self.puzzles.append(Puzzle(place, fields | settings, board))


def _depends_on_the_list(
    refused: Refused, complaints: list[Complaint], own_fields: set[str]
) -> bool:
    """A wrong flag or a failing service would refuse every list alike, so it is told once."""
    if refused.code != "invalid_request":
        return refused.code in ("words_do_not_fit", "too_hard")
    # The word to span the grid must be in the list, so either may be the one to change.
    return any(complaint.field in {*own_fields, "spanning"} for complaint in complaints)
