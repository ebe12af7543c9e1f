"""The solver, beside hybrid-boggle and pyggle."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

from scripts.bench.samples import BEST_4X4, BEST_5X5
from scripts.bench.timing import each, in_turns, peer, report, unlimited
from scripts.languages.dice import median_words
from service.dictionaries import shipped
from service.languages import DICE_SETS
from service.solver.boards.board import Board
from service.solver.boards.dice import roll
from service.solver.boards.grid import Grid, grid_from_rows
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.play.solve import count_words, solve_dictionary
from service.solver.words.alphabet import CLASSIC
from service.solver.words.index import WordIndex
from service.solver.words.lexicon import Lexicon

BUDGET = unlimited()


def board_of(grid: Grid) -> Board:
    return Board("soup", grid, DEFAULT_RULES["dice"], "en")


def rolled(size: int, count: int) -> list[Board]:
    return [
        board_of(roll(DICE_SETS["en-4x4"], size, size, seed, unlimited())) for seed in range(count)
    ]


def against_hybrid_boggle(index: WordIndex, words_file: str) -> None:
    lexicon = Lexicon(3, index)
    if not (cpp := peer("cpp_boggle")):
        return
    trie = cpp.Trie.create_from_file(words_file)
    for name, least, boards, boggler in [
        ("rolled 4×4", 3.5, rolled(4, 3000), cpp.Boggler44(trie)),
        (
            "best 4×4",
            2,
            [board_of(grid_from_rows(BEST_4X4, 4, CLASSIC, unlimited()))] * 500,
            cpp.Boggler44(trie),
        ),
        (
            "best 5×5",
            1.5,
            [board_of(grid_from_rows(BEST_5X5, 5, CLASSIC, BUDGET))] * 200,
            cpp.Boggler55(trie),
        ),
    ]:
        texts = ["".join(tile[0] for tile in board.grid.tiles).lower() for board in boards]
        points = [count_words(board, lexicon, BUDGET).points for board in boards]
        assert points == list(map(boggler.score, texts))
        totals = each(lambda board: count_words(board, lexicon, BUDGET), boards)
        ours, theirs = in_turns(totals, each(boggler.score, texts), rounds=21)
        figures = f"{ours * 1e6:.1f} against {theirs * 1e6:.1f} µs"
        report(f"totals, {name}, speed over C++", figures, theirs / ours, least=least)


def against_pyggle(index: WordIndex, words: list[str]) -> None:
    if not (pyggle := peer("pyggle")):
        return
    game = pyggle.Boggle("ab cd", words, official=True)  # Its trie is built once, untimed.

    def with_pyggle(rows: list[list[str]]) -> object:
        game.board = rows
        return game.solve()

    # pyggle has no QU tile.
    boards = [board for board in rolled(4, 400) if "QU" not in board.grid.tiles]
    grids = [[[tile.lower() for tile in row] for row in board.grid.rows] for board in boards]
    solve = partial(
        solve_dictionary, lexicon=Lexicon(3, index), offset=0, limit=5000, budget=BUDGET
    )
    for board, rows in zip(boards, grids, strict=True):
        assert {w.lower() for w, *_ in solve(board).words} == {
            w for w in with_pyggle(rows) if len(w) > 2
        }
    ours, theirs = in_turns(each(solve, boards), each(with_pyggle, grids), rounds=5)
    figures = f"{ours * 1e6:.0f} against {theirs * 1e6:.0f} µs"
    report("words with paths, speed over pyggle", figures, theirs / ours, least=25)


def by_size() -> None:
    index = shipped.ShippedList("en").load()
    solve = partial(solve_dictionary, lexicon=Lexicon(3, index), offset=0, limit=1, budget=BUDGET)
    small, large = in_turns(each(solve, rolled(32, 10)), each(solve, rolled(100, 1)))
    small, large = small / 32**2, large / 100**2
    figures = f"{large * 1e6:.1f} against {small * 1e6:.1f} µs a cell"
    report("time a cell, 100×100 over 32×32", figures, large / small, most=1.5)


def wide_alphabets() -> None:
    def a_word(code: str) -> Callable[[], float]:
        dice, index = DICE_SETS[f"{code}-4x4"], shipped.ShippedList(code).load()
        boards = [board_of(roll(dice, 4, 4, seed, unlimited())) for seed in range(2000)]
        lexicon = Lexicon(3, index)
        words = mean(count_words(board, lexicon, BUDGET).word_count for board in boards)
        measure = each(lambda board: count_words(board, lexicon, BUDGET), boards)
        return lambda: measure() / words

    codes = ("de", "ru", "pl", "sk")
    english, *others = in_turns(*map(a_word, ("en", *codes)))
    for code, other in zip(codes, others, strict=True):
        figures = f"{other * 1e9:.0f} against {english * 1e9:.0f} ns"
        report(f"totals for each word, {code} over en", figures, other / english, most=1.5)


def words_by_dice() -> None:
    for code, words in shipped.DICTIONARIES.items():
        index, sets = words.load(), [d for d in DICE_SETS.values() if d.language == code]
        medians = (f"{dice.name} {median_words(dice, index):g}" for dice in sets)
        if sets:
            print(f"  median words: {', '.join(medians)}")


def run() -> None:
    if words_file := os.environ.get("ENABLE2K"):
        words = Path(words_file).read_text().split()
        index = WordIndex.of(["".join(f"{word.upper()}\n" for word in words)], CLASSIC)
        against_hybrid_boggle(index, words_file)
        against_pyggle(index, words)
    else:
        print("  skipped: set ENABLE2K to the path of that word list")
    wide_alphabets()
    by_size()
    words_by_dice()
