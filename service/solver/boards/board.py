"""A board: a grid, and the rules that it is played by."""

from collections.abc import Container, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from service.errors import InField, InvalidRequest
from service.solver.boards.dice import DiceSet
from service.solver.boards.grid import MOVES, Direction, Grid, Path
from service.solver.boards.rules import DEFAULT_RULES, WORD_LISTS, Kind, Rules
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.alphabet import CLASSIC, Alphabet, Spellings
from service.solver.words.letters import (
    BLOCKED,
    EITHER,
    WILDCARD,
    is_right_to_left,
    letter_count,
    part_count,
    split_letters,
    split_parts,
    splitting_steps,
)
from service.solver.words.lexicon import OwnWords, own_words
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
    language_letters: str = CLASSIC.letters  # English lacks the Ñ that its alphabet can spell.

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

    def check_premiums(self) -> None:
        (height, width, tiles), seen = self.grid, set()
        for at, (row, col, _, _) in enumerate(self.rules.premiums):
            if row >= height or col >= width:
                raise InvalidRequest("premium_off_grid", "premiums", at, height=height, width=width)
            if tiles[row * width + col] == BLOCKED:
                raise InvalidRequest("premium_on_blocked", "premiums", at)
            if (row, col) in seen:
                raise InvalidRequest("premium_twice", "premiums", at)
            seen.add((row, col))

    @property
    def scores_by_path(self) -> bool:
        """Says whether two paths of one word can score differently."""
        scoring = self.rules.scoring
        has_values = scoring and scoring.letter_values
        return bool(self.rules.premiums or (has_values and WILDCARD in self.grid.tiles))

    def unscored(self) -> "Board":
        """Gives the board to count words on, where no path need be the best."""
        return self.with_rules(scoring=None, premiums=())

    @property
    def has_own_words(self) -> bool:
        return bool(self.rules.required_words or self.rules.bonus_words or self.rules.banned_words)

    @property
    def own_words(self) -> OwnWords | None:
        if not self.has_own_words:
            return None
        rules = self.rules
        return own_words(
            self.alphabet,
            required=rules.required_words,
            bonus=rules.bonus_words,
            banned=rules.banned_words,
        )

    def with_own_words_spelled(self, max_letters: int, budget: Budget) -> "Board":
        """Refuses lists that contradict each other, or the list of a puzzle."""
        if not self.has_own_words:
            return self
        lists = {}
        for name in WORD_LISTS:
            with InField(name):
                words = self.speller(max_letters).spell_all(getattr(self.rules, name), budget)
            lists[name] = tuple(dict.fromkeys(words))
        board = self.with_rules(**lists)
        own = board.own_words
        assert own
        for listed in board.words:
            if (standing := own.standings.get(listed.word, "required")) != "required":
                field = f"{standing}_words"
                raise InvalidRequest("word_in_two_lists", field, word=listed.word, other="words")
        return board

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

    def respelled(self, tiles: Sequence[str], alphabet: Alphabet, budget: Budget) -> Sequence[str]:
        """Respells tiles for a word list that drops accents which this board keeps."""
        if alphabet.exact or not self.alphabet.exact:
            return tiles
        distinct, known = set(tiles) - {BLOCKED, WILDCARD}, Spellings(alphabet, budget)
        budget.spend(len(distinct) * STEPS_PER_MICROSECOND + splitting_steps("".join(distinct)))
        spell = partial(alphabet.spell, known=known, digits=True)
        spelled = {tile: EITHER.join(map(spell, tile.split(EITHER))) for tile in distinct}
        return [spelled.get(tile) or tile for tile in tiles]

    def to_trace(self, alphabet: Alphabet, budget: Budget) -> "Board":
        """Gives the board on which to look for a list's words along any path at all."""
        tiles = tuple(self.respelled(self.grid.tiles, alphabet, budget))
        grid = Grid(self.grid.height, self.grid.width, tiles)
        return self._replace(grid=grid, rules=DEFAULT_RULES["dice"], alphabet=alphabet)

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
