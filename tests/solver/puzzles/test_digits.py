"""Digits are letters on a generated puzzle whose words have any."""

import pytest

from tests.solver.puzzles.test_puzzles import check, generate
from tests.solver.words.test_conjuncts import points_in_each_judge
from tests.support import invalid, ok, search, solve

NUMBERS = ["1984", "2001", "365", "31415", "1066", "007"]


@pytest.mark.parametrize("words", [["R2D2", "H2O", "ROBOT"], NUMBERS, ["१९८४", "३६५"]])
@pytest.mark.parametrize("options", [{}, {"level": "hard"}, {"winding": True}])
def test_words_with_digits_are_hidden_and_judged(any_store, words, options):
    puzzle = generate(any_store, words, **options)
    assert [hidden["word"] for hidden in puzzle["words"]] == words
    assert points_in_each_judge(any_store, puzzle, words[0]) == [1] * 4
    assert solve(any_store, puzzle)["word_count"] == len(words)


def test_a_digit_may_be_typed_in_another_form(api):
    puzzle = generate(api, ["H₂O", "Apollo 11"])
    assert [hidden["word"] for hidden in puzzle["words"]] == ["H2O", "APOLLO11"]
    assert search(api, puzzle, "h２o")["found"]


@pytest.mark.parametrize(
    ("words", "digits"), [(NUMBERS, "0123456789"), (["111"], "0123456789"), (["३६५"], "०१२३४५६७८९")]
)
def test_a_number_search_is_filled_with_the_ten_digits(api, words, digits):
    puzzle = generate(api, words, size=15)
    check(puzzle)
    assert {tile for row in puzzle["rows"] for tile in row} == set(digits)


def test_digits_have_values_and_can_be_in_the_message(api):
    puzzle = generate(api, ["R2D2"], size=6, message="No 1", scoring={"letter_values": {"2": 5}})
    assert points_in_each_judge(api, puzzle, "R2D2") == [10] * 4
    assert "1" in str(puzzle["rows"])


def test_a_dictionary_passes_over_the_digits(api):
    puzzle = generate(api, ["R2D2", "robot"], size=8, exact_letters=True, family_friendly=True)
    assert search(api, puzzle, "r2d2")["found"]
    puzzle = generate(api, ["R2D2", "robot"], size=8, family_friendly=True)
    assert "ROBOT" in [each["word"] for each in solve(api, puzzle, dictionary="en")["words"]]


def test_other_boards_still_refuse_digits(api):
    puzzle = generate(api, ["robot"])
    invalid(api.post(f"/boards/{puzzle['id']}/search", json={"word": "r2d2"}), "/word")
    invalid(api.post("/boards", json={"rows": ["R2D2"]}), "/rows/0")


def test_an_imported_list_of_numbers_makes_a_puzzle(api):
    (order,) = ok(api.post("/words/import", content="1. 1984\n2. 2001"))["lists"]
    assert [hidden["word"] for hidden in generate(api, **order)["words"]] == ["1984", "2001"]
