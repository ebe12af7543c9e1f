"""A board: a grid, and the rules that it is played by."""

from collections.abc import Container, Sequence
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from service.errors import InvalidRequest
from service.solver.boards.dice import DiceSet
from service.solver.boards.grid import MOVES, Direction, Grid, Path
from service.solver.boards.rules import Kind, Rules
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.alphabet import CLASSIC, Alphabet, Spellings
from service.solver.words.letters import (
    BLOCKED,
    is_right_to_left,
    letter_count,
    part_count,
    split_letters,
    split_parts,
    splitting_steps,
)
from service.solver.words.scoring import STANDARD, Scale, Scorer, scorer_of
from service.solver.words.speller import Speller

Listing = Literal["words", "clues", "none"]  # This is what players see of a puzzle's list.

MAX_LISTED_WORDS = 500
MAX_CLUE_LENGTH = 200
MAX_TITLE_LENGTH = 100

_ADJACENCY_MIN_LENGTH = 3
_DICTIONARY_MIN_LENGTH = 3


class HiddenWord(NamedTuple):
    text: str
    word: str
    path: Path  # It is empty if the word is listed but is not on the grid.
    direction: Direction | None  # It is None if the path is not straight.
    also: tuple[str, ...] = ()  # Other texts with the same spelling.
    clue: str | None = None


class Message(NamedTuple):
    text: str
    path: Path


class Board(NamedTuple):
    kind: Kind
    grid: Grid
    rules: Rules
    language: str
    dice: DiceSet | None = None
    seed: int | None = None
    words: tuple[HiddenWord, ...] = ()
    alphabet: Alphabet = CLASSIC
    title: str | None = None
    message: Message | None = None
    # If this is false, each part of a conjunct counts as a letter.
    has_conjuncts: bool = False
    has_digits: bool = False  # Digits are letters on a generated puzzle whose words have any.

    def letters_of(self, word: str) -> Sequence[str]:
        return split_letters(word) if self.has_conjuncts else split_parts(word)

    def length_of(self, word: str) -> int:
        return len(word if word.isascii() else self.letters_of(word))

    def with_grid(self, grid: Grid, budget: Budget) -> "Board":
        """Gives a new board its grid. A conjunct is one letter if any tile holds a whole one."""
        budget.spend_on_input(len(grid.tiles) * 3)
        long = [tile for tile in set(grid.tiles) if len(tile) > 1]
        budget.spend_on_input(
            len(long) * STEPS_PER_MICROSECOND + 2 * splitting_steps("".join(long))
        )
        has_conjuncts = any(letter_count(tile) < part_count(tile) for tile in long)
        return self._replace(grid=grid, has_conjuncts=has_conjuncts)

    @property
    def min_length(self) -> int:
        if self.rules.min_length:
            return self.rules.min_length
        if self.rules.mode != "adjacency":
            return 1
        return self.dice.min_length if self.dice else _ADJACENCY_MIN_LENGTH

    def with_rules(self, **rules: Any) -> "Board":
        return self._replace(rules=self.rules._replace(**rules))

    def with_a_dictionary(self) -> "Board":
        """Gives the board with the rules by which all its words are listed and counted.

        A dictionary's shortest words are not worth listing, unless the rules ask for them.
        """
        min_length = self.rules.min_length or max(self.min_length, _DICTIONARY_MIN_LENGTH)
        return self.with_rules(
            dictionary=self.rules.dictionary or self.language, min_length=min_length
        )

    def with_placed_words(self) -> "Board":
        """Leaves out the listed words that are not on the grid, or players would hunt for them."""
        return self._replace(words=tuple(word for word in self.words if word.path))

    @property
    def usual_scale(self) -> Scale:
        return self.dice.scale if self.dice else STANDARD

    @property
    def scorer(self) -> Scorer:
        usual, scoring = self.usual_scale, self.rules.scoring
        scorer = (
            scorer_of(scoring, usual, self.alphabet, self.has_digits) if scoring else Scorer(usual)
        )
        return scorer._replace(split=split_letters) if self.has_conjuncts else scorer

    def check_scoring(self) -> None:
        if self.rules.scoring:
            scorer_of(self.rules.scoring, self.usual_scale, self.alphabet, self.has_digits)

    @property
    def is_dice(self) -> bool:
        """Both tests are needed: a caller's own dice aren't kept, and any kind may name a set."""
        return self.kind == "dice" or self.dice is not None

    @property
    def right_to_left(self) -> bool:
        """Column 0 is then drawn on the right, so east is always the way of reading."""
        return is_right_to_left("".join(self.grid.tiles))

    def speller(self, max_letters: int) -> Speller:
        return Speller(
            max_letters,
            self.alphabet,
            allows_punctuation=self.kind == "puzzle",
            allows_digits=self.has_digits,
        )

    def tiles_in(self, alphabet: Alphabet, budget: Budget) -> tuple[str, ...]:
        """Respells the tiles for a word list that drops accents which this board keeps."""
        if alphabet.exact or not self.alphabet.exact:
            return self.grid.tiles
        distinct, known = set(self.grid.tiles), Spellings(alphabet, budget)
        budget.spend(
            len(distinct) * STEPS_PER_MICROSECOND // 2 + splitting_steps("".join(distinct))
        )
        spelled = {
            tile: alphabet.spell(tile.strip(BLOCKED), known, digits=True) or tile
            for tile in distinct
        }
        return tuple(map(spelled.__getitem__, self.grid.tiles))

    def own_places(self, words: Container[str], budget: Budget) -> dict[str, HiddenWord]:
        """Finds where the puzzle hid each of these words, if the rules still allow that path."""
        budget.spend(len(self.words) * 5)
        listed = (hidden for hidden in self.words if hidden.word in words)
        return {hidden.word: hidden for hidden in listed if self._allows(hidden, budget)}

    def _allows(self, hidden: HiddenWord, budget: Budget) -> bool:
        budget.spend(STEPS_PER_MICROSECOND + len(hidden.path) * STEPS_PER_MICROSECOND // 4)
        if hidden.direction:
            return hidden.direction in self.rules.directions
        may_bend = bool(hidden.path) and self.rules.mode == "adjacency"
        allowed = {MOVES[direction] for direction in self.rules.directions}
        return may_bend and self.grid.steps_along(hidden.path) <= allowed


def listed_words(
    texts: Sequence[str], speller: Speller, budget: Budget, clues: Sequence[str] = ()
) -> list[HiddenWord]:
    """Merges texts that spell the same word, not yet placed. A refusal names an item of `texts`."""
    texts_of: dict[str, dict[str, str]] = {}
    clues_of: dict[str, dict[str, None]] = {}
    words = speller.spell_all(texts, budget)
    for at, text in enumerate(texts):
        if len(text.strip().splitlines()) > 1:
            raise InvalidRequest("word_of_several_lines", at)
    for word, text, clue in zip_longest(words, texts, clues, fillvalue=""):
        texts_of.setdefault(word, {}).setdefault(text.strip().casefold(), text)
        clues_of.setdefault(word, {})[clue] = None
    return [
        HiddenWord(
            first, word, (), None, tuple(others), " / ".join(filter(None, clues_of[word])) or None
        )
        for word, distinct in texts_of.items()
        for first, *others in [distinct.values()]
    ]
