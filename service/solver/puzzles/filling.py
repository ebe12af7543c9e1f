"""Fills the cells that a puzzle's words leave free."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, chain
from random import Random
from typing import NamedTuple

from service.errors import TooHard
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.puzzles.draft import Draft, Letters, Watchlist
from service.solver.words.alphabet import Alphabet
from service.solver.words.index import WordIndex
from service.solver.words.letters import script_of

_DECOYS_PER_WORD = 3
_SPOTS_TRIED = 12
_MAX_REDRAWS = 10  # After this many redraws of one letter, a cell stops using it.
# Without this extra share, a word's one accented letter would often be the only one on the grid.
_TELLTALE_SHARE = 1 / 40
_LEAST_TELLTALES = 2
_RARE_SHARE = 1 / 2000  # The filler all but lacks a letter that is rarer than this.


class Filler(NamedTuple):
    frequencies: Mapping[str, int]
    unfit: Watchlist  # These words are kept out of every straight line.
    offensive: Sequence[WordIndex]  # In a winding puzzle, these are kept out of every path too.
    plain: Alphabet | None = None  # On a board with exact letters, this is how those lists spell.


class Filling:
    def __init__(
        self, words: Collection[Letters], filler: Filler, random: Random, budget: Budget
    ) -> None:
        letters = Counter(chain.from_iterable(words))
        plain_of = _without_accents(letters, filler, budget)
        is_all_digits = all(map(str.isdecimal, letters))
        if is_all_digits:
            weights = _digit_weights(letters)
        else:
            weights = _letter_weights(letters, filler.frequencies)
            # An accent or a digit would give away its word if the filler had none.
            extra = min(1, letters.total() * _TELLTALE_SHARE)
            for letter in chain(plain_of, filter(str.isdecimal, letters)):
                weights[letter] = max(weights.get(letter, 0), letters[letter] + extra)
        self._plain_of = plain_of
        script = script_of(next(iter(filler.frequencies)))
        rare = sum(filler.frequencies.values()) * _RARE_SHARE
        self._telltales = [
            letter
            for letter in letters
            if script_of(letter) == script
            and (filler.frequencies.get(letter, 0) < rare or _is_a_marked_latin_letter(letter))
        ]
        self._spare = () if is_all_digits else filler.frequencies
        self._letters, self._cumulative = list(weights), list(accumulate(weights.values()))
        self._random, self._budget = random, budget
        self._redraws: Counter[tuple[int, str | None]] = Counter()
        self._given_up: dict[int, set[str | None]] = {}

    def redraw(self, draft: Draft, cells: Sequence[int]) -> None:
        """Fills the cells again. Each gives up a letter that keeps failing, so this must end."""
        for cell in cells:
            letter = draft.letter_at(cell)
            self._redraws[cell, letter] += 1
            if self._redraws[cell, letter] == _MAX_REDRAWS:
                self._given_up.setdefault(cell, set()).add(letter)
        self.fill(draft, cells)

    def fill(self, draft: Draft, cells: Sequence[int]) -> None:
        """Accents go on last, since the watchlist knows rude words only without them."""
        self._budget.spend(len(cells) * 7 * STEPS_PER_MICROSECOND)
        drawn = {cell: self._write_plain(draft, cell) for cell in cells}
        for cell, letter in drawn.items():
            if letter in self._plain_of and not draft.try_filler(letter, cell):
                draft.try_filler(self._plain_of[letter], cell)

    def add_telltales(self, draft: Draft, cells: Sequence[int]) -> None:
        """A letter that catches the eye, such as Ñ, would give its word away if it were alone."""
        if not self._telltales:
            return
        self._budget.spend(len(cells) * (2 + len(self._telltales) // 4) * STEPS_PER_MICROSECOND)
        spare = [cell for cell in cells if draft.letter_at(cell) not in self._telltales]
        self._random.shuffle(spare)
        del spare[len(cells) // 2 + 1 :]  # The filler must still look like the language.
        for least in range(1, _LEAST_TELLTALES + 1):
            shown = Counter(map(draft.letter_at, cells))
            for letter in (each for each in self._telltales if shown[each] < least):
                while spare:
                    self._budget.spend(10 * STEPS_PER_MICROSECOND)
                    before = draft.letter_at(cell := spare.pop())
                    if draft.try_filler(letter, cell):
                        break
                    draft.try_filler(before or "", cell)

    def _write_plain(self, draft: Draft, cell: int) -> str:
        """Draws a letter for the cell, and writes it with no accent. Returns it as it was drawn."""
        drawn = self._random.choices(self._letters, cum_weights=self._cumulative, k=4)
        given_up = self._given_up.get(cell, ())
        for letter in chain(drawn, self._letters, self._spare):
            plain = self._plain_of.get(letter, letter)
            if letter not in given_up and plain not in given_up and draft.try_filler(plain, cell):
                return letter
        raise TooHard("no_filler_fits")


def _is_a_marked_latin_letter(letter: str) -> bool:
    return not letter.isascii() and script_of(letter) == "LATIN"


def _letter_weights(letters: Counter[str], language: Mapping[str, int]) -> dict[str, float]:
    """Uses the language's letter frequencies, or the words' own for digits and other scripts."""
    script = script_of(next(iter(language)))
    weights = {c: float(count) for c, count in letters.items() if script_of(c) != script}
    if scale := (letters.total() - sum(weights.values())) / sum(language.values()):
        weights |= {letter: count * scale for letter, count in language.items()}
    return weights


def _digit_weights(digits: Counter[str]) -> dict[str, float]:
    """Half is the words' own digits, and half is all ten, so that even 111 can be hidden."""
    weights: defaultdict[str, float] = defaultdict(float)
    for digit, count in digits.items():
        weights[digit] += count
        zero = ord(digit) - int(digit)
        for value in range(10):
            weights[chr(zero + value)] += count / 10
    return weights


def _without_accents(letters: Collection[str], filler: Filler, budget: Budget) -> dict[str, str]:
    """Maps each marked letter of an exact board to its usual spelling, which may be the same."""
    if not filler.plain:
        return {}
    budget.spend(len(letters) * 25 * STEPS_PER_MICROSECOND)
    language = filler.frequencies
    script = script_of(next(iter(language)))
    spellings = {
        letter: filler.plain.spell(letter)
        for letter in letters
        if script_of(letter) == script
        and (letter not in language or unicodedata.decomposition(letter))
    }
    return {letter: plain if plain in language else letter for letter, plain in spellings.items()}


def write_decoys(draft: Draft, words: Sequence[Letters], random: Random) -> None:
    """Writes the first letters of words as decoys, on up to half of the free cells."""
    cells, offsets = list(draft.free_cells()), list(draft.offset_of.values())
    free = set(cells)
    for word in random.sample(words, len(words)) * _DECOYS_PER_WORD:
        if 2 * len(free) <= len(cells):
            return
        start = word[: min(len(word) - 1, random.randint(3, 4))]
        for _ in range(_SPOTS_TRIED if len(start) > 1 else 0):
            first, offset = random.choice(cells), random.choice(offsets)
            run = range(first, first + offset * len(start), offset)
            if free.issuperset(run) and draft.try_text(start, run, may_be_rude=False):
                free.difference_update(run)
                break
