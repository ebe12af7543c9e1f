"""The puzzle generator, beside word-search-generator."""

import random
import tempfile
import tracemalloc
from functools import partial
from itertools import count
from types import ModuleType

from scripts.bench.samples import ELEMENTS, STATES
from scripts.bench.timing import each, in_turns, peer, report
from service.dictionaries import shipped
from service.limits import Limits
from service.printing.design import Design
from service.printing.documents import draw_book
from service.solver.boards.board import Board
from service.solver.boards.grid import ALL_DIRECTIONS, Grid
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.budget import Budget
from service.solver.puzzles.puzzle import Order, make_puzzle
from service.solver.words.alphabet import CLASSIC

SEEDS = range(10)
# The peer "needs" the smallest side at which it places every word for this many of the seeds.
ENOUGH = 8


def our_puzzle(words: list[str], shape: tuple[int, int] | None, seed: int) -> Board:
    budget = Budget(Limits().max_steps)
    filler = shipped.filler_for("en", CLASSIC, (), budget)
    blank = Board("puzzle", Grid(0, 0, ()), DEFAULT_RULES["puzzle"], "en", seed=seed)
    return make_puzzle(blank, Order(words, size=shape), filler, Limits(), budget)


def peer_places_all(generator: ModuleType, words: list[str], side: int, seed: int) -> bool:
    random.seed(seed)
    listing = ",".join(word.replace(" ", "") for word in words)
    # Its validators would drop KANSAS for being inside ARKANSAS.
    puzzle = generator.WordSearch(listing, level=",".join(ALL_DIRECTIONS), size=side, validators=[])
    return len(puzzle.placed_words) == len(words)


def books(generator: ModuleType) -> None:
    def ours(count: int) -> None:
        boards = [our_puzzle(STATES[:15], (15, 15), seed) for seed in range(count)]
        design = Design((432, 648), style="book", with_keys=True, title="States")
        draw_book(boards, design, None)

    def theirs(count: int) -> None:
        listing = ",".join(word.replace(" ", "") for word in STATES[:15])
        with tempfile.TemporaryDirectory() as folder:
            for number in range(count):
                puzzle = generator.WordSearch(listing, level=",".join(ALL_DIRECTIONS), size=15)
                puzzle.save(f"{folder}/{number}.pdf", solution=True)

    def peak_bytes(count: int) -> int:
        tracemalloc.start()
        ours(count)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    mine, peers = in_turns(each(ours, [100]), each(theirs, [100]), rounds=3)
    report(
        "100 puzzles with keys, time", f"{mine:.1f} against {peers:.1f} s", mine / peers, most=0.1
    )
    large, small = peak_bytes(200), peak_bytes(50)
    figures = f"{large / 1e6:.1f} against {small / 1e6:.1f} MB"
    report("memory a page, 200 puzzles over 50", figures, large / small / 4, most=1)


def run() -> None:
    if not (generator := peer("word_search_generator")):
        return
    books(generator)
    for name, words, start in (("50 states", STATES, 23), ("100 elements", ELEMENTS, 32)):
        places_all = partial(peer_places_all, generator, words)
        needed = next(s for s in count(start) if sum(places_all(s, n) for n in SEEDS) >= ENOUGH)
        side = max(our_puzzle(words, None, seed).grid.width for seed in SEEDS)
        report(f"{name}, area", f"side {side} against {needed}", (side / needed) ** 2, most=0.7)
        sized, unsized, theirs = in_turns(
            each(partial(our_puzzle, words, (side, side)), SEEDS),
            each(partial(our_puzzle, words, None), SEEDS),
            each(partial(places_all, needed), SEEDS),
            rounds=3,
        )
        for how, ours in (("at that size", sized), ("finding the size", unsized)):
            figures = f"{ours * 1e3:.0f} against {theirs * 1e3:.0f} ms"
            report(f"{name}, time {how}", figures, ours / theirs, most=1)
