"""The rules that a board is played by."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

from typing_extensions import Doc

from service.errors import InvalidRequest
from service.solver.boards.grid import ALL_DIRECTIONS, Direction, Directions
from service.solver.words.scoring import Scoring

Kind = Literal["dice", "soup", "puzzle"]
Mode = Literal["horizontal", "line", "adjacency"]

# The schemas know how each type of rule is sent, so these have names of their own.
MinLength = Annotated[int, "min_length"]
DictionaryName = Annotated[str, "dictionary"]
Words = tuple[str, ...]


class Premium(NamedTuple):
    row: int
    col: int
    letter: int = 1
    word: int = 1


class Rules(NamedTuple):
    """Requests, answers and stored records all take their fields and descriptions from here."""

    mode: Annotated[
        Mode,
        Doc(
            "How words are read. A new board's default is `horizontal` for a soup, `adjacency` for "
            "dice and `line` for a puzzle. Another mode resets `directions` and `min_length`."
        ),
    ]
    directions: Annotated[
        Directions, Doc("The ways a word may go: all 8 by default, and always `E` in `horizontal`.")
    ]
    min_length: Annotated[
        MinLength | None,
        Doc("The fewest letters in a word. Unset, it is 1, or in `adjacency` 3 or the dice's own."),
    ] = None
    dictionary: Annotated[
        DictionaryName | None, Doc("The dictionary that words must be in: built in, or your own.")
    ] = None
    common_dictionary: Annotated[
        DictionaryName | None, Doc("The dictionary of common words. Unset, it is `CODE-common`.")
    ] = None
    family_friendly: Annotated[
        bool, Doc("Whether offensive words don't count, and are kept off a roll.")
    ] = False
    scoring: Annotated[Scoring | None, Doc("How words score. Unset, the usual points.")] = None
    premiums: Annotated[
        tuple[Premium, ...], Doc("The cells that multiply their letter's value, or a word's.")
    ] = ()
    required_words: Annotated[
        Words, Doc("Here these are common words, even if no dictionary has them.")
    ] = ()
    bonus_words: Annotated[Words, Doc("Here these count, but are not common.")] = ()
    banned_words: Annotated[Words, Doc("Here these don't count.")] = ()

    def overridden(
        self,
        mode: Mode | None = None,
        directions: Sequence[Direction] | None = None,
        min_length: int | None = None,
        **others: Any,
    ) -> "Rules":
        """Another mode starts from its own directions and minimum length."""
        base = _MODE_RULES[mode] if mode and mode != self.mode else self
        if directions and base.mode == "horizontal":
            raise InvalidRequest("directions_with_horizontal", "directions")
        if directions:
            base = base._replace(directions=tuple(d for d in ALL_DIRECTIONS if d in directions))
        return self._replace(
            mode=base.mode,
            directions=base.directions,
            min_length=min_length or base.min_length,
            **{name: value for name, value in others.items() if value is not None},
        )


WORD_LISTS = ("required_words", "bonus_words", "banned_words")
DEFAULT_RULES: dict[Kind, Rules] = {
    "soup": Rules("horizontal", ("E",)),
    "puzzle": Rules("line", ALL_DIRECTIONS),
    "dice": Rules("adjacency", ALL_DIRECTIONS),
}
_MODE_RULES = {rules.mode: rules for rules in DEFAULT_RULES.values()}
