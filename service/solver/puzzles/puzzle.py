"""Makes a word-search puzzle: every word hidden once, among filler that spells nothing amiss."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, chain
from math import isqrt
from random import Random
from typing import NamedTuple

from service.errors import Fault, TooHard, WordsDoNotFit, quoted
from service.limits import Limits
from service.solver.boards.board import MAX_LISTED_WORDS, HiddenWord, listed_words
from service.solver.boards.grid import MOVES, Directions, Grid
from service.solver.boards.padding import unpadded
from service.solver.budget import MICROSECOND, Budget
from service.solver.puzzles.draft import Draft, Letters, Watchlist
from service.solver.puzzles.placement import Spot, Style, place_words
from service.solver.words.alphabet import Alphabet
from service.solver.words.letters import script_of, split_letters
from service.solver.words.speller import Speller

_LOOSE = Style(tight=False, slack=0)
_TIGHT = Style(tight=True, slack=1)
_TIGHTEST = Style(tight=True, slack=MAX_LISTED_WORDS)
_LOOSE_UP_TO = 0.6  # Letters a cell. Above this, words that don't seek each other won't fit.
_EVEN_ATTEMPTS = 20
_MOST_ATTEMPTS = 300
_SHRINKING_STEPS = 15_000 * MICROSECOND  # The effort put into each size smaller than one that fits.
_NAMED_IN_DETAIL = 10


class Filler(NamedTuple):
    frequencies: Mapping[str, int]
    unfit: Watchlist
    alphabet: Alphabet


class _Layout(NamedTuple):
    draft: Draft
    spots: dict[Letters, Spot]


def make_puzzle(
    texts: Sequence[str],
    shape: tuple[int, int] | None,
    directions: Directions,
    filler: Filler,
    seed: int,
    limits: Limits,
    budget: Budget,
) -> tuple[Grid, tuple[HiddenWord, ...]]:
    """With no `shape`, in the smallest square found. A refusal points into `texts`."""
    budget.spend((2000 + 2 * sum(map(len, texts))) * MICROSECOND)
    speller = Speller(limits.max_word_letters, filler.alphabet, allows_punctuation=True)
    listed: dict[Letters, HiddenWord] = {
        tuple(split_letters(w.word)): w for w in listed_words(texts, speller, budget)
    }

    random = Random(seed)
    packer = _Packer(list(listed), directions, filler.unfit, random, budget)
    draft, spots = packer.fit(*shape) if shape else packer.fit_smallest(limits.max_grid_side)
    if len(spots) < len(listed):
        left_out = {
            at: text
            for at, text in enumerate(texts)
            if tuple(split_letters(speller.spell(text))) not in spots
        }
        raise _do_not_fit(left_out, draft)
    _fill(draft, _filler_weights(listed, filler.frequencies), filler.frequencies, random)

    def hidden(word: Letters) -> HiddenWord:
        direction, cells = spots[word]
        in_order = cells if draft.offset_of[direction] > 0 else cells[::-1]
        path = tuple(unpadded(cell, draft.width) for cell in in_order)
        return listed[word]._replace(path=path, direction=direction)

    return draft.grid(), tuple(map(hidden, listed))


class _Packer:
    def __init__(
        self,
        words: Sequence[Letters],
        directions: Directions,
        unfit: Watchlist,
        random: Random,
        budget: Budget,
    ) -> None:
        self._words = words
        self._letter_count = sum(map(len, words))
        self._directions = directions
        self._watchlist = unfit.with_listed(words)
        self._random = random
        self._budget = budget

    def fit(self, height: int, width: int, steps: int | None = None) -> _Layout:
        """The layout that places most words, trying again for about `steps`."""
        longest = max(
            min(height if down else width, width if across else height)
            for down, across in map(MOVES.__getitem__, self._directions)
        )
        # Long words go first; one that is left out goes earlier next time.
        urgency = {word: float(len(word)) for word in self._words if len(word) <= longest}
        steps_before = self._budget.left
        best = None
        for attempt in range(_MOST_ATTEMPTS):
            roomy = attempt < 2 and self._letter_count <= _LOOSE_UP_TO * height * width
            style = _LOOSE if roomy else _TIGHT if attempt < _EVEN_ATTEMPTS else _TIGHTEST
            order = sorted(urgency, key=lambda word: -urgency[word] - self._random.random())
            self._budget.spend(30 * MICROSECOND + height * width)
            draft = Draft(height, width, self._directions, self._watchlist, self._budget)
            spots = place_words(order, draft, self._directions, style, self._random, self._budget)
            if best is None or len(spots) > len(best.spots):
                best = _Layout(draft, spots)
            spent = steps_before - self._budget.left
            # Stop while there is work left to name the words that don't fit.
            if len(spots) == len(order) or spent > (self._budget.left if steps is None else steps):
                break
            for word in urgency.keys() - spots.keys():
                urgency[word] += 1
        assert best
        return best

    def fit_smallest(self, max_side: int) -> _Layout:
        least_side = min(max(map(len, self._words)), max_side)
        side = min(max(least_side, isqrt(self._letter_count - 1) + 1), max_side)
        steps_before = self._budget.left
        layout = self.fit(side, side, 0)
        attempt_steps = steps_before - self._budget.left
        while len(layout.spots) < len(self._words) and side < max_side:
            left_out = sum(len(word) for word in self._words if word not in layout.spots)
            side = min(max(side + 1, isqrt(side * side + left_out)), max_side)
            layout = self.fit(side, side, 0)
        # Running out of work now would lose a layout that is good, so keep some for the filler.
        steps_to_keep = max(self._budget.left // 2, 3 * attempt_steps + 2 * _SHRINKING_STEPS)
        while side > least_side and self._budget.left > steps_to_keep:
            side -= 1
            smaller = self.fit(side, side, _SHRINKING_STEPS)
            if len(smaller.spots) < len(self._words):
                break
            layout = smaller
        return layout


def _filler_weights(words: Collection[Letters], language: Mapping[str, int]) -> dict[str, float]:
    """The language's letters for the words in its script, and their own for the rest."""
    script = script_of(next(iter(language)))
    letters = Counter(chain.from_iterable(words))
    weights = {
        letter: float(count) for letter, count in letters.items() if script_of(letter) != script
    }
    own_share = (letters.total() - sum(weights.values())) / sum(language.values())
    if own_share:
        weights |= {letter: count * own_share for letter, count in language.items()}
    return weights


def _fill(
    draft: Draft, weights: Mapping[str, float], spare: Collection[str], random: Random
) -> None:
    letters, cumulative = list(weights), list(accumulate(weights.values()))
    cells = list(draft.free_cells())
    drawn = random.choices(letters, cum_weights=cumulative, k=len(cells))
    for cell, letter in zip(cells, drawn, strict=True):
        if draft.try_filler(letter, cell):
            continue
        redrawn = random.choices(letters, cum_weights=cumulative, k=4)
        if not any(draft.try_filler(other, cell) for other in chain(redrawn, letters, spare)):
            raise TooHard(
                "Every letter in one cell would spell a listed word a second time. "
                "Use a larger size, another seed, or fewer short words."
            )


def _do_not_fit(left_out: Mapping[int, str], draft: Draft) -> WordsDoNotFit:
    names = ", ".join(map(quoted, list(left_out.values())[:_NAMED_IN_DETAIL]))
    if len(left_out) > _NAMED_IN_DETAIL:
        names += f" and {len(left_out) - _NAMED_IN_DETAIL} more"
    return WordsDoNotFit(
        f"No room was found in {draft.height}×{draft.width} for {names}. "
        "Use a larger size or none, more directions, or fewer words.",
        [Fault(f"/{at}", f"{quoted(text)} does not fit.") for at, text in left_out.items()],
    )
