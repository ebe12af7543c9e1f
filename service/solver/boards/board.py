"""A board: a grid, and the rules that it is played by."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from service.errors import InvalidRequest
from service.solver.boards.dice import DiceSet
from service.solver.boards.grid import ALL_DIRECTIONS, Direction, Directions, Grid, Path
from service.solver.words.letters import Language
from service.solver.words.scoring import STANDARD, Scale

Kind = Literal["dice", "soup", "puzzle"]
Mode = Literal["horizontal", "line", "adjacency"]

_ADJACENCY_MIN_LENGTH = 3


class Rules(NamedTuple):
    mode: Mode
    directions: Directions
    min_length: int | None = None
    dictionary: str | None = None

    def overridden(
        self,
        mode: Mode | None = None,
        directions: Sequence[Direction] | None = None,
        min_length: int | None = None,
        dictionary: str | None = None,
    ) -> "Rules":
        base = self if mode is None else _MODE_RULES[mode]
        if directions and base.mode == "horizontal":
            raise InvalidRequest(
                "`directions` can't go with the mode `horizontal`, which reads east only. "
                "Set `mode` to `line` or `adjacency`.",
                "/directions",
            )
        return Rules(
            base.mode,
            tuple(d for d in ALL_DIRECTIONS if d in directions) if directions else base.directions,
            min_length or base.min_length,
            dictionary or self.dictionary,
        )


_MODE_RULES: dict[Mode, Rules] = {
    "horizontal": Rules("horizontal", ("E",)),
    "line": Rules("line", ALL_DIRECTIONS),
    "adjacency": Rules("adjacency", ALL_DIRECTIONS),
}
DEFAULT_RULES: dict[Kind, Rules] = {
    "soup": _MODE_RULES["horizontal"],
    "puzzle": _MODE_RULES["line"],
    "dice": _MODE_RULES["adjacency"],
}


class HiddenWord(NamedTuple):
    text: str
    word: str
    path: Path
    direction: Direction


class Board(NamedTuple):
    kind: Kind
    grid: Grid
    rules: Rules
    language: Language
    dice: DiceSet | None = None
    seed: int | None = None
    words: tuple[HiddenWord, ...] = ()

    @property
    def min_length(self) -> int:
        if self.rules.min_length:
            return self.rules.min_length
        if self.rules.mode != "adjacency":
            return 1
        return self.dice.min_length if self.dice else _ADJACENCY_MIN_LENGTH

    @property
    def scale(self) -> Scale:
        return self.dice.scale if self.dice else STANDARD

    def under(self, rules: Rules) -> "Board":
        return self if rules == self.rules else self._replace(rules=rules)

    def own_places(self) -> dict[str, HiddenWord]:
        """A puzzle's words, as far as the rules allow the way they were hidden."""
        allowed = self.rules.directions
        return {hidden.word: hidden for hidden in self.words if hidden.direction in allowed}
