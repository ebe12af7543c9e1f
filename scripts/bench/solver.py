"""The solver, beside hybrid-boggle and pyggle."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean
from string import ascii_uppercase

from scripts.bench.samples import BEST_4X4, BEST_5X5
from scripts.bench.timing import each, in_turns, peer, report, unlimited
from scripts.languages.dice import median_words
from service.dictionaries import shipped
from service.languages import DICE_SETS
from service.solver.boards.area import Area
from service.solver.boards.board import Board
from service.solver.boards.dice import roll
from service.solver.boards.grid import Grid, grid_from_rows
from service.solver.boards.rules import DEFAULT_RULES, Premium
from service.solver.play.solve import Wanted, count_words, solve_dictionary
from service.solver.words.alphabet import CLASSIC
from service.solver.words.index import WordIndex
from service.solver.words.lexicon import Lexicon
from service.solver.words.scoring import Scoring

BUDGET = unlimited()


def board_of(grid: Grid) -> Board:
    return Board("soup", grid, DEFAULT_RULES["dice"], "en")


def rolled(size: int, count: int) -> list[Board]:
    return [
        board_of(roll(DICE_SETS["en-4x4"], Area.whole(size, size), seed, unlimited()))
        for seed in range(count)
    ]


def against_hybrid_boggle(index: WordIndex, words_file: str) -> None:
    lexicon = Lexicon(3, index)
    if not (cpp := peer("cpp_boggle")):
        return
    trie = cpp.Trie.create_from_file(words_file)
    for name, least, boards, boggler in [
        ("rolled 4×4", 2, rolled(4, 3000), cpp.Boggler44(trie)),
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
    solve = partial(solve_dictionary, lexicon=Lexicon(3, index), wanted=Wanted(), budget=BUDGET)
    for board, rows in zip(boards, grids, strict=True):
        assert {w.lower() for w, *_ in solve(board).words} == {
            w for w in with_pyggle(rows) if len(w) > 2
        }
    ours, theirs = in_turns(each(solve, boards), each(with_pyggle, grids), rounds=5)
    figures = f"{ours * 1e6:.0f} against {theirs * 1e6:.0f} µs"
    report("words with paths, speed over pyggle", figures, theirs / ours, least=25)


def with_premiums(board: Board, values: dict[str, int]) -> Board:
    """Gives the board six premiums, and 5 more points for each letter past the fourth."""
    cells = Random(str(board.grid)).sample(range(16), 6)
    kinds = [(2, 1), (2, 1), (3, 1), (3, 1), (1, 2), (1, 3)]
    premiums = tuple(Premium(*divmod(c, 4), *kind) for c, kind in zip(cells, kinds, strict=True))
    scoring = Scoring(tuple(5 * max(0, n - 4) for n in range(17)), tuple(values.items()))
    return board.with_rules(premiums=premiums, scoring=scoring)


def special_tiles() -> None:
    lexicon = Lexicon(3, shipped.ShippedList("en").load())
    solve = partial(solve_dictionary, lexicon=lexicon, wanted=Wanted(), budget=BUDGET)
    boards, values = rolled(4, 400), {c: 1 + at % 5 for at, c in enumerate(ascii_uppercase)}
    premium = [with_premiums(board, values) for board in boards]
    plain, best = in_turns(each(solve, boards), each(solve, premium))
    figures = f"{best * 1e6:.0f} against {plain * 1e6:.0f} µs"
    report("a solve with premiums over a plain one", figures, best / plain, most=2)

    def showing(tile: str) -> list[Board]:
        grids = (board.grid.tiles for board in boards[:48])
        return [
            board_of(Grid(4, 4, (*tiles[: at % 16], tile, *tiles[at % 16 + 1 :])))
            for at, tiles in enumerate(grids)
        ]

    lettered = [board for letter in ascii_uppercase for board in showing(letter)]
    wild, one = in_turns(each(solve, showing("?")), each(solve, lettered))
    figures = f"{wild * 1e6:.0f} against {26 * one * 1e6:.0f} µs"
    report("a solve with a wildcard over its 26 boards", figures, wild / (26 * one), most=0.5)


def against_ruzzle_solver() -> None:
    """Both sides take its word list and its letters' values."""
    if not (ruzzle := peer("board_solver")):
        return
    ruzzle.cf.MAIN_DIR = Path(ruzzle.__file__).parent
    index = WordIndex.of(["".join(f"{word}\n" for word in ruzzle.get_dict())], CLASSIC)
    values = {letter: ruzzle.BoardSolver.get_letter_pts(letter) for letter in ascii_uppercase}
    boards = [with_premiums(b, values) for b in rolled(4, 200) if "QU" not in b.grid.tiles]

    def as_theirs(board: Board) -> tuple[object, object]:
        marks = [["-"] * 4 for _ in range(4)]
        for row, col, letter, word in board.rules.premiums:
            marks[row][col] = str(word) if word > 1 else "DT"[letter - 2]
        return board.grid.rows, marks

    def with_theirs(game: tuple[object, object]) -> dict[str, tuple[int, object]]:
        return ruzzle.BoardSolver(*game).words_info

    games = list(map(as_theirs, boards))
    solve = partial(solve_dictionary, lexicon=Lexicon(2, index), wanted=Wanted(), budget=BUDGET)
    for board, game in zip(boards, games, strict=True):
        expected = {word: points for word, (points, _) in with_theirs(game).items()}
        assert {word: points for word, points, *_ in solve(board).words} == expected
    ours, theirs = in_turns(each(solve, boards), each(with_theirs, games), rounds=5)
    figures = f"{ours * 1e6:.0f} against {theirs * 1e6:.0f} µs"
    report("best paths, speed over ruzzle-solver", figures, theirs / ours, least=30)


def by_size() -> None:
    index = shipped.ShippedList("en").load()
    solve = partial(
        solve_dictionary, lexicon=Lexicon(3, index), wanted=Wanted(limit=1), budget=BUDGET
    )
    small, large = in_turns(each(solve, rolled(32, 10)), each(solve, rolled(100, 1)))
    small, large = small / 32**2, large / 100**2
    figures = f"{large * 1e6:.1f} against {small * 1e6:.1f} µs a cell"
    report("time a cell, 100×100 over 32×32", figures, large / small, most=1.5)


def wide_alphabets() -> None:
    def a_word(code: str) -> Callable[[], float]:
        dice, index = DICE_SETS[f"{code}-4x4"], shipped.ShippedList(code).load()
        boards = [board_of(roll(dice, Area.whole(4, 4), seed, unlimited())) for seed in range(2000)]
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
    special_tiles()
    against_ruzzle_solver()
    wide_alphabets()
    by_size()
    words_by_dice()
