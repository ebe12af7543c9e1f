"""Derives a language's dice from its words.

Faces are shared out by each tile's frequency in short words, with one at least for every letter
that isn't borrowed. Vowels have dice of their own, so that no roll lacks them or drowns in them.
The rarest tiles share dice, so that no roll shows many. Of a few variations, the best is kept.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import median

from scripts.bench.timing import unlimited
from service.solver.boards.area import Area
from service.solver.boards.board import Board
from service.solver.boards.dice import DiceSet, Die, roll
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.play.solve import count_words
from service.solver.words.index import WordIndex
from service.solver.words.lexicon import Lexicon

FACES = 6
ENOUGH_WORDS = {4: 110, 5: 200}
MIN_LENGTHS = {4: 3, 5: 4}


def share_out(weights: dict[str, float], faces: int) -> list[str]:
    """One face each, and the rest by the Sainte-Laguë method."""
    counts = Counter(dict.fromkeys(weights, 1))
    while counts.total() < faces:
        counts[max(weights, key=lambda tile: weights[tile] / (2 * counts[tile] + 1))] += 1
    return list(counts.elements())


def deal(faces: list[str]) -> list[list[str]]:
    dice = len(faces) // FACES
    return [faces[die::dice] for die in range(dice)]


def variation(
    frequencies: Counter[str],
    vowels: str,
    size: int,
    rare_dice: int,
    more_vowels: int,
    power: float,
) -> tuple[Die, ...]:
    ranked = [tile for tile, _ in frequencies.most_common()]
    usual, rarest = ranked[: -FACES * rare_dice], ranked[-FACES * rare_dice :]
    vowel_share = sum(frequencies[tile] for tile in vowels) / frequencies.total()
    vowel_dice = round((size * size - rare_dice + 1) * vowel_share) + more_vowels
    dice = deal(rarest)
    for are_vowels, count in ((True, vowel_dice), (False, size * size - vowel_dice - rare_dice)):
        weights = {t: frequencies[t] ** power for t in usual if (t in vowels) == are_vowels}
        dice += deal(share_out(weights, count * FACES))
    return tuple(sorted(tuple(sorted(die)) for die in dice))


def as_set(dice: tuple[Die, ...], size: int) -> DiceSet:
    return DiceSet("", "", size, MIN_LENGTHS[size], "", dice)


def median_words(dice_set: DiceSet, index: WordIndex, rolls: int = 1000) -> float:
    grids = (
        roll(dice_set, Area.whole(dice_set.size, dice_set.size), seed, unlimited())
        for seed in range(rolls)
    )
    boards = (Board("dice", grid, DEFAULT_RULES["dice"], "", dice_set) for grid in grids)
    return median(
        count_words(board, Lexicon(board.min_length, index), unlimited()).word_count
        for board in boards
    )


def derive(
    words: Sequence[str], index: WordIndex, letters: str, vowels: str, size: int
) -> tuple[Die, ...]:
    """The most even spread of letters that gives enough words; or else the most words."""
    text = "".join(word for word in words if 3 <= len(word) <= 7)
    counts = Counter(re.findall("QU|[^Q]", text))
    frequencies = Counter({t: counts[t] for t in ("QU" if c == "Q" else c for c in letters)})
    candidates = [
        variation(frequencies, vowels, size, rare_dice, more_vowels, power)
        for power, rare_dice, more_vowels in product((1, 1.3, 1.7, 2.2), (1, 2, 3), (0, -1, 1))
        if 2 * rare_dice * FACES <= len(letters)
    ]
    whole = [dice for dice in candidates if sum(map(len, dice)) == size * size * FACES]
    return max(
        whole,
        key=lambda dice: min(median_words(as_set(dice, size), index, 400), ENOUGH_WORDS[size]),
    )
