"""The listed words break up the message, at no cost to the other guarantees."""

from collections import Counter

import pytest

from service.solver.budget import Budget, Outgrown
from service.solver.puzzles import layouts, puzzle
from tests.solver.puzzles.test_options import FARM, check_winding
from tests.solver.puzzles.test_puzzles import check, generate
from tests.support import cells, needs_compiled


def shows(made, words):
    return any(word in "".join(row) for row in made["rows"] for word in words.split())


def left_over(made):
    taken = {cell for word in made["words"] for cell in cells(word["path"])}
    tiles = {(r, c): t for r, row in enumerate(made["rows"]) for c, t in enumerate(row)}
    return "".join(tile for cell, tile in tiles.items() if tile != "#" and cell not in taken)


@pytest.mark.parametrize(
    "fields",
    [{"level": "easy"}, {"level": "hard"}, {}, {"size": 20}, {"shape": "heart", "level": "medium"}],
)
def test_at_most_one_grid_in_ten_shows_a_word_of_the_message(shared_api, fields):
    grids = [generate(shared_api, FARM, message="Well done", seed=s, **fields) for s in range(30)]
    assert sum(shows(made, "WELL DONE") for made in grids) <= 3
    for made in grids:
        check(made)
        assert left_over(made).startswith("WELLDONE")


@needs_compiled
def test_winding_words_break_it_up_too(shared_api):
    fields = {"message": "Well done", "level": "easy", "winding": True}
    grids = [generate(shared_api, FARM, seed=seed, **fields) for seed in range(20)]
    assert sum(shows(made, "WELL DONE") for made in grids) <= 2
    for made in grids:
        check_winding(shared_api, made)
        assert left_over(made).startswith("WELLDONE")


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        ("You are the top", "YOU ARE THE TOP"),
        ("¡Olé—it's ' well-done!", "OLE ITS WELL DONE"),
        ("Congratulations", "CONGRAT ULATIONS"),
    ],
)
def test_short_words_punctuation_and_halves_of_long_words(shared_api, message, parts):
    grids = [generate(shared_api, FARM, message=message, level="easy", seed=s) for s in range(20)]
    assert sum(shows(made, parts) for made in grids) <= 4


def test_the_words_that_break_it_up_seldom_lie_along_the_top_row(shared_api):
    grids = [
        generate(shared_api, FARM, message="Well done", level="easy", seed=s) for s in range(30)
    ]
    top_rows = ["".join(made["rows"][0]).lower() for made in grids]
    assert sum(any(word in row for word in FARM) for row in top_rows) <= 5


def test_words_that_can_only_run_across_break_it_up_too(shared_api):
    fields = {"message": "Well done", "level": "easy", "directions": ["E"]}
    grids = [generate(shared_api, FARM, seed=seed, **fields) for seed in range(20)]
    assert sum(shows(made, "WELL DONE") for made in grids) <= 2


def test_directions_are_still_used_evenly(shared_api):
    for seed in range(10):
        made = generate(shared_api, FARM, message="Well done", level="easy", seed=seed)
        ways = Counter(len({row for row, _ in cells(word["path"])}) == 1 for word in made["words"])
        assert ways == {True: 5, False: 5}


def test_a_message_that_can_t_be_broken_up_is_still_written(api):
    made = generate(api, ["horse"], message="Well done", mask=["....#....#....."], directions=["E"])
    assert made["rows"] == [list("WELL#DONE#HORSE")]


def test_hiding_takes_only_the_work_that_can_be_spared(make_api, monkeypatch):
    def fits(steps):
        body = {"words": FARM, "message": "Well done", "level": "easy", "seed": 1}
        return make_api(max_steps=steps).post("/boards/generate", json=body).is_success

    allowances = range(200_000, 1_100_000, 100_000)
    with_hiding = list(map(fits, allowances))
    monkeypatch.setattr(puzzle, "best_hidden", lambda first, *_: first)
    assert with_hiding == list(map(fits, allowances))
    assert set(with_hiding) == {False, True}


def test_spare_work_is_paid_for_and_can_outgrow_its_room():
    budget = Budget(1000, steps_in_lane=100)
    with layouts._at_most(50, budget):
        budget.spend(20)
    assert budget.left == 980
    with layouts._at_most(50, budget):
        budget.spend(60)
    assert budget.left == 930
    with pytest.raises(Outgrown), layouts._at_most(500, budget):
        budget.spend(200)
