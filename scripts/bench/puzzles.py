"""The puzzle generator, beside word-search-generator."""

import random
from functools import partial
from itertools import count
from types import ModuleType

from scripts.bench.samples import ELEMENTS, STATES
from scripts.bench.timing import each, in_turns, peer, report
from service.limits import Limits
from service.runtime import shipped
from service.solver.boards.grid import ALL_DIRECTIONS
from service.solver.budget import Budget
from service.solver.puzzles.puzzle import make_puzzle
from service.solver.words.alphabet import CLASSIC

SEEDS = range(10)
# The peer "needs" the smallest side at which it places every word for this many of the seeds.
ENOUGH = 8


def our_side(words: list[str], shape: tuple[int, int] | None, seed: int) -> int:
    budget = Budget(Limits().max_steps)
    filler = shipped.filler_for("en", CLASSIC, budget)
    return make_puzzle(words, shape, ALL_DIRECTIONS, filler, seed, Limits(), budget)[0].width


def peer_places_all(generator: ModuleType, words: list[str], side: int, seed: int) -> bool:
    random.seed(seed)
    listing = ",".join(word.replace(" ", "") for word in words)
    # Its validators would drop KANSAS for being inside ARKANSAS.
    puzzle = generator.WordSearch(listing, level=",".join(ALL_DIRECTIONS), size=side, validators=[])
    return len(puzzle.placed_words) == len(words)


def run() -> None:
    if not (generator := peer("word_search_generator")):
        return
    for name, words, start in (("50 states", STATES, 23), ("100 elements", ELEMENTS, 32)):
        places_all = partial(peer_places_all, generator, words)
        needed = next(s for s in count(start) if sum(places_all(s, n) for n in SEEDS) >= ENOUGH)
        side = max(our_side(words, None, seed) for seed in SEEDS)
        report(f"{name}, area", f"side {side} against {needed}", (side / needed) ** 2, most=0.7)
        sized, unsized, theirs = in_turns(
            each(partial(our_side, words, (side, side)), SEEDS),
            each(partial(our_side, words, None), SEEDS),
            each(partial(places_all, needed), SEEDS),
            rounds=3,
        )
        for how, ours in (("at that size", sized), ("finding the size", unsized)):
            figures = f"{ours * 1e3:.0f} against {theirs * 1e3:.0f} ms"
            report(f"{name}, time {how}", figures, ours / theirs, most=1)
