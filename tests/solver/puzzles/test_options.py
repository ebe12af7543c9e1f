"""The guarantees hold under every level, shape, message and way of winding."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.bench.samples import STATES
from service.dictionaries.shipped import ShippedList
from service.solver.puzzles.shapes import SHAPES
from tests import reference
from tests.solver.puzzles.test_puzzles import check, generate, runs_spelling
from tests.support import cells, invalid, needs_compiled, ok, refused, search, solve

FARM = ["cow", "pig", "horse", "sheep", "goat", "chicken", "duck", "tractor", "barn", "farmer"]
FRUIT = ["banana", "cherry", "orange", "apricot", "mango", "lemon", "papaya", "coconut"]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_is_scaled_to_its_grid(api, shape):
    puzzles = [generate(api, FARM, shape=shape, **size) for size in ({}, {"size": 31})]
    for puzzle in puzzles:
        check(puzzle)
    small, large = (str(p["rows"]).count("#") / p["height"] ** 2 for p in puzzles)
    assert 0.1 < small < 0.7
    assert abs(small - large) < 0.08


def test_a_mask(any_store):
    mask = ["#...#", ".....", "##.##"]
    puzzle = generate(any_store, ["horse", "cow"], mask=mask, title="Mine", clues=["neigh", ""])
    assert ["".join(".#"[tile == "#"] for tile in row) for row in puzzle["rows"]] == mask
    assert ([w["clue"] for w in puzzle["words"]], puzzle["title"]) == (["neigh", None], "Mine")
    assert ok(any_store.get(f"/boards/{puzzle['id']}")) == puzzle


@pytest.mark.parametrize(("level", "ways"), [("easy", 2), ("medium", 4), ("hard", 8)])
def test_levels_set_directions_and_a_roomy_size(api, level, ways):
    puzzle = generate(api, FARM, level=level)
    check(puzzle)
    assert (len(puzzle["directions"]), puzzle["height"] in (11, 12)) == (ways, True)
    paths, walls = [cells(word["path"]) for word in puzzle["words"]], {0, puzzle["height"] - 1}
    assert sum(all(walls & set(cell) for cell in path) for path in paths) <= 2
    overridden = generate(api, FARM, level=level, size=20, directions=["W"])
    assert (overridden["height"], overridden["directions"]) == (20, ["W"])


def test_hard_filler_makes_false_starts(api):
    def starts(**fields):
        puzzle = generate(api, STATES[:10], size=20, **fields)
        prefixes = {word["word"][:3] for word in puzzle["words"]}
        return len(list(runs_spelling(puzzle["rows"], prefixes, reference.MOVES)))

    assert starts(level="hard") > starts() + 15


@pytest.mark.parametrize("fields", [{}, {"shape": "heart", "level": "hard"}, {"winding": True}])
def test_the_first_cells_left_over_spell_the_message(any_store, fields):
    puzzle = generate(any_store, FARM, message="¡Hello, well done!", **fields)
    taken = {cell for word in puzzle["words"] for cell in cells(word["path"])}
    tiles = {(r, c): t for r, row in enumerate(puzzle["rows"]) for c, t in enumerate(row)}
    left_over = [cell for cell, tile in tiles.items() if tile != "#" and cell not in taken][:13]
    assert "".join(map(tiles.get, left_over)) == "HELLOWELLDONE"
    assert cells(puzzle["message"]["path"]) == tuple(left_over)
    assert ok(any_store.get(f"/boards/{puzzle['id']}")) == puzzle


def test_a_message_that_does_not_fit_is_refused_with_the_room_or_gets_more(api):
    body = {"words": ["cow", "pig"], "message": "a rather long line"}
    response = api.post("/boards/generate", json=body | {"size": 3})
    assert "has 15 letters, and the words leave room for 3" in refused(
        response, 422, "words_do_not_fit", "/message"
    )
    assert ok(api.post("/boards/generate", json=body), 201)["height"] == 5


@pytest.mark.parametrize("winding", [False, True])
def test_avoided_words_are_not_in_the_filler(api, winding):
    puzzle = generate(api, ["cow"], size=25, avoid=["tee", "sir"], winding=winding)
    assert not any(search(api, puzzle, word)["found"] for word in ("tee", "sir"))


@pytest.mark.parametrize("fields", [{"level": "hard"}, {"winding": True}, {"message": "a ha"}])
def test_an_avoided_letter_is_still_in_your_own_words(make_api, fields):
    puzzle = generate(make_api(max_steps=2_000_000), ["cat", "dog", "a"], avoid=["a"], **fields)
    texts = [*puzzle["words"], *filter(None, [puzzle["message"]])]
    own = {cell for text in texts for cell in cells(text["path"])}
    assert {run[0] for _, run in runs_spelling(puzzle["rows"], {"A"}, ["E"])} <= own


@needs_compiled
def test_a_cell_where_every_own_letter_makes_a_stray_gets_another(make_api):
    fields = {"language": "el", "exact_letters": True, "seed": 76, "winding": True}
    api = make_api(max_steps=2_000_000)
    puzzle = generate(api, ["Qu", "Qué"], **fields)
    assert len(search(api, puzzle, "Qué", max_matches=5)["matches"]) == 1


def test_a_grid_stops_growing_when_room_is_not_the_trouble(make_api):
    body = {"words": ["cat"], "message": "cat " * 20, "seed": 1}
    response = make_api(max_steps=100_000_000).post("/boards/generate", json=body)
    assert "Reword it" in refused(response, 422, "words_do_not_fit", "/message")


def check_winding(api, puzzle):
    paths = {word["word"]: cells(word["path"]) for word in puzzle["words"]}
    every = [cell for path in paths.values() for cell in path]
    assert len(set(every)) == len(every)
    steps = [step for path in paths.values() for step in pairwise(path)]
    corners = [(a + c, b + d) for (a, b), (c, d) in steps if a != c and b != d]
    assert len(set(corners)) == len(corners)
    for word, path in paths.items():
        traces = reference.all_paths(puzzle["rows"], word, "adjacency", puzzle["directions"])
        assert path in traces
        assert {frozenset(trace) for trace in traces} == {frozenset(path)}
    assert {found["word"]: cells(found["path"]) for found in solve(api, puzzle)["words"]} == paths
    return set(every)


@needs_compiled  # The interpreted kernel can try too few layouts to be sure of a clean one.
@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_winding_words_of_48_letters_cover_8_by_6(shared_api, seed):
    puzzle = generate(shared_api, FRUIT, winding=True, height=8, width=6, seed=seed)
    assert (puzzle["mode"], len(check_winding(shared_api, puzzle))) == ("adjacency", 48)


def spans(puzzle, word):
    tiles = [(r, c) for r, row in enumerate(puzzle["rows"]) for c, t in enumerate(row) if t != "#"]
    path = next(cells(each["path"]) for each in puzzle["words"] if each["text"] == word)
    return any(
        {min(every), max(every)} <= set(own)
        for every, own in zip(zip(*tiles, strict=True), zip(*path, strict=True), strict=True)
    )


@needs_compiled
@pytest.mark.parametrize("seed", range(12))
def test_a_spanning_word_touches_opposite_edges_of_a_full_cover(shared_api, seed):
    words = ["breakfast", "toast", "eggs", "juice", "cereal", "bacon", "waffle", "porridge"]
    fields = {"height": 8, "width": 6, "spanning": "Breakfast", "seed": seed}
    puzzle = generate(shared_api, words, winding=True, **fields)
    assert len(check_winding(shared_api, puzzle)) == 48
    assert spans(puzzle, "breakfast")


@needs_compiled
@pytest.mark.parametrize(
    "fields", [{}, {"size": 7}, {"shape": "diamond"}, {"directions": ["E", "S"]}]
)
def test_a_word_spans_a_grid_of_any_size_or_shape(api, fields):
    words = STATES[:10] if not fields else ["Alabama", "Ohio"]
    assert spans(generate(api, words, winding=True, spanning="Alabama", **fields), "Alabama")


@pytest.mark.parametrize(
    ("fields", "code", "message"),
    [
        ({"spanning": "cow"}, "invalid_request", "Set `winding`"),
        ({"spanning": "hen", "winding": True}, "invalid_request", "one of `words`"),
        (
            {"spanning": "cow", "winding": True, "size": 4},
            "words_do_not_fit",
            "edge to edge of 4×4",
        ),
    ],
)
def test_a_word_that_can_t_span_is_refused(api, fields, code, message):
    response = api.post("/boards/generate", json={"words": ["cow", "pig"], **fields})
    assert message in refused(response, 422, code, "/spanning")


def test_a_mask_with_too_few_cells_is_not_blamed_on_the_spanning_word(api):
    mask = ["#.###", "#.###", ".....", "#.###", "#.###"]
    order = {"words": ["elephantine", "cow"], "winding": True, "spanning": "elephantine", "seed": 1}
    response = api.post("/boards/generate", json=order | {"mask": mask})
    detail = refused(response, 422, "words_do_not_fit", "/words")
    assert "14 letters, and the grid has 9 cells" in detail


@needs_compiled
@pytest.mark.parametrize("fields", [{}, {"level": "easy"}, {"shape": "star", "level": "hard"}])
def test_winding_filler_is_clean_along_every_path(api, fields):
    puzzle = generate(api, STATES[:10], winding=True, **fields)
    taken = check_winding(api, puzzle)
    for found in solve(api, puzzle, words=ShippedList("en", "offensive").words(), mode="adjacency")[
        "words"
    ]:
        assert set(cells(found["path"])) <= taken


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"clues": ["one", "two"]}, "/clues"),
        ({"clues": ["x" * 201]}, "/clues/0"),
        ({"title": "x" * 101}, "/title"),
        ({"shape": "blob"}, "/shape"),
        ({"mask": ["..", "."]}, "/mask/1"),
        ({"mask": []}, "/mask"),
        ({"mask": ["..."], "size": 3}, "/mask"),
        ({"message": "r2d2"}, "/message"),
        ({"avoid": ["ok", "4"]}, "/avoid/1"),
        ({"avoid": ["a" * 256] * 200}, "/avoid"),
        ({"winding": True, "mode": "line"}, "/mode"),
    ],
)
def test_bad_requests(api, fields, pointer):
    invalid(api.post("/boards/generate", json={"words": ["cat"], **fields}), pointer)


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [({"mask": ["###"]}, "/words/0"), ({"winding": True, "size": 1}, "/words")],
)
def test_no_room_at_all(api, fields, pointer):
    response = api.post("/boards/generate", json={"words": ["cat"], **fields})
    refused(response, 422, "words_do_not_fit", pointer)
