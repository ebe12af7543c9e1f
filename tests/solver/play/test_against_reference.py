"""Search, solve and score, over HTTP, against the naive reference on generated boards."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.languages import LANGUAGES
from tests import reference
from tests.solver.play.strategies import rows_and_rules
from tests.support import cells, new_board, ok, paths, search, solve

TILES = st.sampled_from([*"AAAABBNÑO", "AB", "BA", "AA", "ABA", "QU", "Q", "U", "#"])


@st.composite
def games(draw, max_side=4, max_word_cells=6):
    """A grid, rules for it, and words of which many are on it."""
    rows, rules = draw(rows_and_rules(TILES, max_side))
    height, width = len(rows), len(rows[0])
    moves = st.sampled_from(list(reference.MOVES.values()))
    words = set(draw(st.lists(st.text("ABNÑOQU", min_size=1, max_size=5), min_size=1, max_size=3)))
    for _ in range(6):
        row, col, (down, across) = draw(st.integers(0, 20)), draw(st.integers(0, 20)), draw(moves)
        word = ""
        for _ in range(draw(st.integers(1, max_word_cells))):
            word += rows[row % height][col % width]
            down, across = draw(moves) if rules["mode"] == "adjacency" else (down, across)
            row, col = row + down, col + across
        words.add(word.replace("#", "A"))
    return rows, rules, sorted(words)


def check_search(api, game):
    rows, rules, words = game
    board = new_board(api, rows, **rules, min_length=1)
    for word in words:
        expected = reference.all_paths(rows, word, **rules)
        result = search(api, board, word, max_matches=10_000)
        found = paths(result)
        assert result["found"] == bool(expected)
        assert result["points"] == (reference.points(word) if expected else 0)
        assert result["complete"]
        assert set(found) <= expected
        if rules["mode"] == "adjacency":
            assert sorted(found) == sorted(expected)
        else:
            assert sorted(map(sorted, found)) == sorted(
                map(list, {tuple(sorted(p)) for p in expected})
            )
            assert [path[0] for path in found] == sorted(path[0] for path in found)


@given(games())
def test_search_finds_every_path_and_no_other(shared_api, game):
    check_search(shared_api, game)


@given(games(max_word_cells=8))
def test_so_does_the_search_for_hard_words(shared_api, game):
    with patch("service.solver.play.adjacency._PLAIN_STEPS", 0):
        check_search(shared_api, (game[0], {**game[1], "mode": "adjacency"}, game[2]))


@given(games(max_side=7), st.integers(1, 4))
def test_solve_and_score_agree_with_the_reference(shared_api, game, min_length):
    rows, rules, words = game
    board = new_board(shared_api, rows, **rules, min_length=min_length)
    legal = {word: reference.all_paths(rows, word, **rules) for word in words}
    present = [word for word in words if legal[word] and len(word) >= min_length]
    present.sort(key=lambda word: (-len(word), ["ABNÑOQU".index(letter) for letter in word]))
    totals = (len(present), sum(map(reference.points, present)))
    assert shared_api.put("/dictionaries/generated", content="\n".join(reversed(words))).is_success

    for source in ({"words": words}, {"dictionary": "generated"}):
        result = solve(shared_api, board, **source)
        assert [found["word"] for found in result["words"]] == present
        assert all(cells(found["path"]) in legal[found["word"]] for found in result["words"])
        assert result["missing"] == [w for w in source.get("words", []) if w not in present]
        for answer in (result, solve(shared_api, board, **source, limit=0)):
            assert (answer["word_count"], answer["total_points"]) == totals

    body = {"players": [{"name": "one", "words": words}]}
    (player,) = ok(shared_api.post(f"/boards/{board['id']}/score", json=body))["players"]
    assert player["points"] == totals[1]
    assert player["words"] == [
        {field: search(shared_api, board, word)[field] for field in ("word", "points", "reason")}
        for word in words
    ]


@pytest.mark.parametrize("dice", ["en-4x4", "en-5x5", "en-6x6", "es-4x4", "es-5x5"])
def test_totals_alone_are_those_of_the_listed_words(shared_api, dice):
    for seed in range(15):
        board = new_board(shared_api, dice=dice, seed=seed)
        listed, alone = solve(shared_api, board), solve(shared_api, board, limit=0)
        assert alone["word_count"] == len(listed["words"]) > 0
        assert alone["total_points"] == sum(word["points"] for word in listed["words"])


def test_parallel_solves_give_the_serial_results(api):
    boards = [new_board(api, size=12, seed=seed) for seed in range(8)] * 3
    serial = [solve(api, board) for board in boards]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda board: solve(api, board), boards)) == serial


@pytest.mark.parametrize("code", LANGUAGES)
@settings(max_examples=8)
@given(games(), st.randoms(use_true_random=True))
def test_every_alphabet_agrees_with_the_reference(shared_api, code, game, random):
    """The same games in the language's letters, with a dictionary that has every one of them."""
    language = LANGUAGES[code]
    swap = str.maketrans("ABNÑOQU", "".join(random.sample(language.letters, 7)))
    rows = [[tile.translate(swap) for tile in row] for row in game[0]]
    rules, words = game[1], [word.translate(swap) for word in game[2]]
    typed = [unicodedata.normalize("NFD", language.alphabet.lower(word)) for word in words]
    listing = "\n".join([*typed, language.letters * 2])
    assert shared_api.put(f"/dictionaries/every?language={code}", content=listing).is_success
    board = new_board(shared_api, rows, **rules, min_length=1, language=code, dictionary="every")
    present = [word for word in words if reference.all_paths(rows, word, **rules)]
    present.sort(key=lambda word: (-len(word), list(map(language.letters.index, word))))
    assert [found["word"] for found in solve(shared_api, board)["words"]] == present
    found = [search(shared_api, board, text)["found"] for text in typed]
    assert found == [word in present for word in words]
    assert solve(shared_api, board, limit=0)["word_count"] == len(present)
