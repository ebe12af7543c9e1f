import random
from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.bench.samples import ELEMENTS, STATES
from service.dictionaries import shipped
from service.solver.boards.area import Area
from service.solver.budget import Budget
from service.solver.puzzles.draft import Draft, Watchlist
from tests import reference
from tests.support import cells, invalid, ok, paths, refused, search, solve


def generate(api, words, **fields):
    return ok(api.post("/boards/generate", json={"words": words, "seed": 1, **fields}), 201)


def runs_spelling(rows, words, directions):
    """Each straight run that is one of the words."""
    prefixes = {word[:end] for word in words for end in range(len(word) + 1)}
    tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
    for start in tiles:
        for down, across in map(reference.MOVES.get, directions):
            cell, run, text = start, (), ""
            while cell in tiles and text in prefixes:
                run, text = (*run, cell), text + tiles[cell]
                if text in words:
                    yield text, run
                cell = (cell[0] + down, cell[1] + across)


@cache
def unfit(language):
    return frozenset(
        w for code in ("en", language) for w in shipped.ShippedList(code, "unfit").words()
    )


def check(puzzle):
    rows, directions = puzzle["rows"], puzzle["directions"]
    places = {hidden["word"]: cells(hidden["path"]) for hidden in puzzle["words"]}
    areas = [set(path) for path in places.values()]
    runs = set(runs_spelling(rows, places, directions))
    assert runs >= set(places.items())
    assert all(len(one & other) <= 1 for at, one in enumerate(areas) for other in areas[:at])
    watched = [(word, run) for word, run in runs if len(word) >= 3]
    for word, run in [*watched, *runs_spelling(rows, unfit(puzzle["language"]), reference.MOVES)]:
        assert any(area >= set(run) for area in areas), f"a stray {word}"


@given(
    st.lists(st.text("ABS", min_size=1, max_size=5), min_size=1, max_size=6),
    st.lists(st.sampled_from(list(reference.MOVES)), min_size=1, unique=True),
    st.integers(0, 1000),
)
def test_words_that_are_easily_confused_each_occur_once(shared_api, words, directions, seed):
    puzzle = generate(shared_api, words, directions=directions, size=9, seed=seed)
    assert [hidden["word"] for hidden in puzzle["words"]] == list(dict.fromkeys(words))
    check(puzzle)


@pytest.mark.parametrize(("words", "side"), [(STATES, 21), (ELEMENTS, 29)])
@pytest.mark.parametrize("seed", range(3))
def test_tight_puzzles_fit_with_directions_used_evenly(api, words, side, seed):
    puzzle = generate(api, words, size=side, seed=seed)
    check(puzzle)
    assert [hidden["text"] for hidden in puzzle["words"]] == words
    used = Counter(search(api, puzzle, word)["matches"][0]["direction"] for word in words)
    assert len(used) == 8
    assert max(used.values()) - min(used.values()) <= 4
    assert generate(api, words, seed=seed)["height"] <= side


def test_five_hundred_short_words(api):
    words = random.Random(1).sample(
        [w for w in shipped.ShippedList("en").words() if len(w) == 3], 500
    )
    puzzle = generate(api, words)
    assert len(puzzle["words"]) == 500
    check(puzzle)
    invalid(api.post("/boards/generate", json={"words": [*words, "more"]}), "/words")


@pytest.mark.parametrize("seed", range(10))
def test_a_word_inside_another_has_its_own_place_and_it_comes_first(api, seed):
    puzzle = generate(api, ["ice cream", "cream", "CREAM"], size=8, seed=seed)
    check(puzzle)
    own = [cells(hidden["path"]) for hidden in puzzle["words"]]
    found = paths(search(api, puzzle, "cream", max_matches=5))
    assert found == [own[1], own[0][3:]]
    assert paths(search(api, puzzle, "cream", mode="adjacency")) == [own[1]]
    assert [cells(word["path"]) for word in solve(api, puzzle)["words"]] == own


@pytest.mark.parametrize("language", ["en", "es"])
def test_filler_follows_the_language_and_is_never_rude(api, language):
    puzzle = generate(api, ["class"], size=100, language=language)
    check(puzzle)
    letters = Counter(tile for row in puzzle["rows"] for tile in row)
    assert letters.most_common(1)[0][0] == {"en": "E", "es": "A"}[language]
    assert letters["S"] > 10 * letters["X"]
    assert ("Ñ" in letters) == (language == "es")


def test_another_script_is_filled_with_its_own_letters(api):
    puzzle = generate(api, ["кошка", "собака"], size=10)
    check(puzzle)
    assert {tile for row in puzzle["rows"] for tile in row} == set("КОШАСБ")


@pytest.mark.parametrize("seed", range(10))
def test_a_roomy_grid_has_words_in_every_quarter(api, seed):
    puzzle = generate(api, STATES[:12], size=30, seed=seed)
    used = [cell for hidden in puzzle["words"] for cell in cells(hidden["path"])]
    quarters = Counter((row // 15, col // 15) for row, col in used)
    assert len(quarters) == 4
    assert max(quarters.values()) < len(used) / 2


@pytest.mark.parametrize(("height", "width"), [(1, 6), (6, 1), (2, 3)])
def test_narrow_grids(api, height, width):
    puzzle = generate(api, ["cat", "dog"], height=height, width=width)
    assert (len(puzzle["rows"]), len(puzzle["rows"][0])) == (height, width)
    check(puzzle)


def test_words_that_do_not_fit_are_named(api):
    response = api.post("/boards/generate", json={"words": ["cat", "elephant", "dog"], "size": 5})
    assert "elephant" in refused(response, 422, "words_do_not_fit")
    assert [error["pointer"] for error in response.json()["errors"]] == ["/words/1"]
    crowded = {"words": ["cat", "dog", "pig", "hen"], "size": 3, "directions": ["E"]}
    refused(api.post("/boards/generate", json=crowded), 422, "words_do_not_fit")


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"words": []}, "/words"),
        ({"words": ["cat", "c++"]}, "/words/1"),
        ({"size": 5, "height": 5, "width": 5}, "/size"),
        ({"height": 5}, "/width"),
        ({"height": 5, "width": 257}, "/width"),
    ],
)
def test_bad_requests(api, fields, pointer):
    invalid(api.post("/boards/generate", json={"words": ["cat"], **fields}), pointer)


def test_more_work_allowed_never_loses_a_puzzle_that_was_found(make_api):
    def fits(steps):
        body = {"words": ELEMENTS, "seed": 1}
        return make_api(max_steps=steps).post("/boards/generate", json=body).is_success

    results = [fits(steps) for steps in range(1_000_000, 8_000_000, 300_000)]
    assert results == sorted(results)
    assert set(results) == {False, True}


def test_a_letter_that_is_turned_down_is_paid_for():
    budget = Budget(10**6)
    draft = Draft(Area(1, 1, [0]), ("E",), Watchlist().with_words(["A"]), budget)
    before = budget.left
    assert not draft.try_filler("A", next(draft.free_cells()))
    assert budget.left < before


def test_punctuation_is_printed_and_otherwise_ignored(api):
    texts = ["St. Louis", "Washington, D.C.", "¡hola!"]
    puzzle = generate(api, texts)
    assert [word["word"] for word in puzzle["words"]] == ["STLOUIS", "WASHINGTONDC", "HOLA"]
    assert [word["text"] for word in puzzle["words"]] == texts


def test_every_bad_word_is_pointed_at(api):
    response = api.post("/boards/generate", json={"words": ["c++", "cat", "?!", "😀"]})
    pointers = [error["pointer"] for error in ok(response, 422)["errors"]]
    assert pointers == ["/words/0", "/words/2", "/words/3"]
