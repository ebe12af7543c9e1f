"""Work that grows with the input is paid for. These count steps, and time nothing."""

import pytest

from service.errors import InvalidRequest, TooHard
from service.solver.boards.board import Board, HiddenWord
from service.solver.boards.dice import own_dice
from service.solver.boards.grid import Grid, grid_from_rows
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.play.rounds import score_round
from service.solver.play.search import find_matches
from service.solver.play.solve import Wanted, solve_list
from service.solver.play.walking import walk_index
from service.solver.words.alphabet import CLASSIC, Alphabet
from service.solver.words.index import WordIndex
from service.solver.words.lexicon import Ban, Lexicon
from service.solver.words.speller import Speller

SYLLABLES = [chr(0xAC00 + n) for n in range(2500)]
INDEX = WordIndex.of(["CAT\n"], CLASSIC)


def steps(job):
    budget = Budget(10**12)
    job(budget)
    return 10**12 - budget.left


def board_of(tiles, width=50, **fields):
    grid = Grid(len(tiles) // width, width, tuple(tiles))
    return Board("soup", grid, DEFAULT_RULES["dice"], "en", **fields)


SPELLING_JOBS = {
    "words": lambda texts, budget: Speller(9).spell_all(texts, budget),
    "rows": lambda texts, budget: grid_from_rows([texts], len(texts), CLASSIC, budget),
    "faces": lambda texts, budget: own_dice([texts], "en", CLASSIC, budget),
    "round": lambda texts, budget: score_round(
        board_of("A", 1), [texts], Lexicon(), Speller(9), budget
    ),
    "offensive": lambda texts, budget: Ban("offensive", INDEX).among(texts, budget),
    "exact": lambda texts, budget: board_of(texts, alphabet=Alphabet("A", exact=True)).respelled(
        texts, CLASSIC, budget
    ),
}


@pytest.mark.parametrize("name", SPELLING_JOBS)
def test_each_different_letter_is_paid_for(name):
    job, room = SPELLING_JOBS[name], len(SYLLABLES) * 15 * STEPS_PER_MICROSECOND
    job(SYLLABLES[:50] * 50, Budget(room))
    with pytest.raises(TooHard):
        job(SYLLABLES, Budget(room))


def test_a_word_that_is_too_long_is_not_spelled_to_its_end():
    speller = Speller(256).paid_by(Budget(10**9))
    with pytest.raises(InvalidRequest, match="word_too_long"):
        speller.spell("".join(SYLLABLES[:2000]))
    assert len(speller.known) == 257


def test_a_walk_pays_for_each_different_tile_that_is_not_a_letter_of_its_index():
    varied = steps(lambda budget: walk_index(board_of(SYLLABLES), INDEX, 3, budget))
    plain = steps(lambda budget: walk_index(board_of("X" * len(SYLLABLES)), INDEX, 3, budget))
    assert varied - plain >= len(SYLLABLES) * STEPS_PER_MICROSECOND


def test_looking_for_wide_tiles_in_a_long_word_is_paid_for():
    def search(tile):
        return steps(lambda budget: find_matches("A" * 200, board_of([tile] * 2500), 1, budget))

    assert search("AB") - search("B") >= 2500 * 50


def winding_puzzle(count):
    words = (HiddenWord("", letter * 50, range(50), None) for letter in SYLLABLES[:count])
    return board_of("A" * 50, words=tuple(words))


def test_a_search_checks_the_path_of_its_own_word_alone():
    def search(count):
        return steps(lambda budget: find_matches("가" * 50, winding_puzzle(count), 1, budget))

    assert 0 < search(500) < 5 * search(1)


def test_a_puzzles_own_words_are_paid_for_by_the_letter():
    board = winding_puzzle(100)
    words = [hidden.word for hidden in board.words]
    paid = steps(lambda budget: solve_list(board, words, Lexicon(), Wanted(), budget))
    assert paid >= 100 * 50 * STEPS_PER_MICROSECOND // 2
