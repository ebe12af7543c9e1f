"""Premiums, wildcards, either-or tiles and a board's own words, against the naive reference."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.languages import LANGUAGES
from tests import reference
from tests.solver.play.strategies import rows_and_rules
from tests.support import cells, new_board, ok, paths, search, solve

LETTERS = "ABNOQU"
TILES = st.sampled_from([*"AAABBNO??#", "AB", "QU", "A/B", "O/N/U", "QU/A", "A/AB", "BA/A"])
BY_LENGTH = st.lists(st.integers(0, 5), min_size=1, max_size=6)
SCORINGS = st.fixed_dictionaries(
    {},
    optional={
        "by_length": BY_LENGTH,
        "times_by_length": BY_LENGTH,
        "letter_values": st.dictionaries(st.sampled_from(LETTERS), st.integers(0, 9)),
    },
)


@st.composite
def games(draw):
    """A grid, rules for it, and words of which many are on it."""
    rows, rules = draw(rows_and_rules(TILES, max_side=4))
    height, width = len(rows), len(rows[0])
    times = st.integers(1, 3)
    rules["scoring"] = draw(SCORINGS)
    rules["premiums"] = [
        {"row": row, "col": col, "letter": draw(times), "word": draw(times)}
        for row in range(height)
        for col in range(width)
        if rows[row][col] != "#" and draw(st.integers(0, 3)) == 3
    ]
    words = set(draw(st.lists(st.text(LETTERS + "Ñ", min_size=1, max_size=4), max_size=3)))
    moves = st.sampled_from(list(reference.MOVES.values()))
    for _ in range(5):
        row, col, (down, across) = draw(st.integers(0, 3)), draw(st.integers(0, 3)), draw(moves)
        word = ""
        for _ in range(draw(st.integers(1, 4))):
            tile = rows[row % height][col % width].replace("#", "A")
            word += draw(st.sampled_from(reference.readings(tile, LETTERS)))
            down, across = draw(moves) if rules["mode"] == "adjacency" else (down, across)
            row, col = row + down, col + across
        words.add(word)
    return rows, rules, sorted(words)


def check_searches(api, game):
    rows, rules, words = game
    board = new_board(api, rows, **rules, min_length=1)
    for word in words:
        expected = reference.points_by_path(rows, word, **rules)
        for wanted in (1, 10_000):
            result = search(api, board, word, max_matches=wanted)
            assert result["found"] == bool(expected)
            assert result["points"] == max(expected.values(), default=0)
            assert all(expected[path] == result["points"] for path in paths(result)[:1])
        found = paths(result)
        assert result["complete"]
        assert len(set(found)) == len(found)
        assert set(found) <= expected.keys()
        assert all(path in found or path[::-1] in found for path in expected)
        assert rules["mode"] != "adjacency" or len(found) == len(expected)
        for path in sorted(expected)[:3]:
            swipe = [{"row": row, "col": col} for row, col in path]
            assert search(api, board, word, path=swipe)["points"] == expected[path]
            is_legal = path[::-1] in expected
            assert search(api, board, word, path=swipe[::-1])["found"] == is_legal


@given(games())
def test_a_search_gives_the_best_path_and_a_swipe_scores_its_own(shared_api, game):
    check_searches(shared_api, game)


@given(games())
def test_so_it_does_for_hard_words_and_words_of_many_paths(shared_api, game):
    with (
        patch("service.solver.play.adjacency._PLAIN_STEPS", 0),
        patch("service.solver.play.search._FEW_MATCHES", 1),
    ):
        check_searches(shared_api, game)


@given(games(), st.sampled_from(["length", "points"]), st.randoms(use_true_random=True))
def test_solve_score_a_share_and_its_hints_agree_with_the_reference(
    shared_api, game, order, random
):
    api, (rows, rules, words) = shared_api, game
    known = [word for word in words if random.random() < 0.7]
    common = [word for word in known if random.random() < 0.5]
    for name, listed in (("known", known), ("usual", common)):
        assert api.put(
            f"/dictionaries/{name}", content="\n".join([*listed, LETTERS * 9])
        ).is_success
    standing = {word: random.choice(["", "", "required", "bonus", "banned"]) for word in words}
    own = {
        f"{name}_words": [word.lower() for word in words if standing[word] == name]
        for name in ("required", "bonus", "banned")
    }
    lists = {"dictionary": "known", "common_dictionary": "usual", "min_length": 1}
    board = new_board(api, rows, **rules, **own, **lists)

    scores = {word: reference.points_by_path(rows, word, **rules) for word in words}
    best = {
        word: max(scores[word].values())
        for word in words
        if scores[word] and (standing[word] or word in known) and standing[word] != "banned"
    }
    in_order = sorted(best, key=lambda w: (-best[w] * (order == "points"), -len(w), w))
    required = [
        w for w in in_order if standing[w] == "required" or (w in common and not standing[w])
    ]

    solved = solve(api, board, order=order)
    assert [(each["word"], each["points"]) for each in solved["words"]] == [
        (word, best[word]) for word in in_order
    ]
    assert all(scores[w["word"]][cells(w["path"])] == w["points"] for w in solved["words"])
    assert [each["word"] for each in solved["words"] if each["common"]] == required
    totals = {"word_count": len(best), "total_points": sum(best.values())}
    assert solve(api, board, limit=0).items() >= (totals | {"common_count": len(required)}).items()
    for offset in range(len(best) + 2):
        page = solve(api, board, order=order, offset=offset, limit=2)
        assert page["words"] == solved["words"][offset : offset + 2]
    of_list = solve(api, board, words=in_order, order=order)["words"]
    assert [(each["word"], each["points"]) for each in of_list] == [(w, best[w]) for w in in_order]

    body = {"players": [{"name": "one", "words": words}]}
    (player,) = ok(api.post(f"/boards/{board['id']}/score", json=body))["players"]
    assert {w["word"]: w["points"] for w in player["words"] if not w["reason"]} == best
    share = api.post(f"/boards/{board['id']}/shares", json={"hints": "tiles"})
    if not any(tile != "#" for row in rows for tile in row):
        return
    link = f"/shares/{ok(share, 201)['token']}"
    for scored in player["words"]:
        guess = ok(api.post(f"{link}/search", json={"word": scored["word"]}))
        assert (guess["reason"], guess["points"]) == (scored["reason"], scored["points"])
        assert guess["bonus"] == (guess["found"] and guess["word"] not in required)
    counts = ok(api.get(link))["word_counts"]
    assert sum(each["count"] for each in counts) == len(best)
    assert sum(each["common_count"] for each in counts) == len(required)
    hint = ok(api.post(f"{link}/hints", json={"found": required[:1]}))
    left = [cells(each["path"]) for each in solved["words"] if each["word"] in required[1:]]
    for row, tiles in enumerate(rows):
        for col in range(len(tiles)):
            assert hint["starts"][row][col] == sum(path[0] == (row, col) for path in left)
            assert hint["uses"][row][col] == sum((row, col) in path for path in left)


@pytest.mark.parametrize("code", LANGUAGES)
@settings(max_examples=4)
@given(games(), st.randoms(use_true_random=True))
def test_a_wildcard_is_any_letter_of_each_language(shared_api, code, game, random):
    letters = LANGUAGES[code].letters
    swap = str.maketrans(LETTERS + "Ñ", "".join(random.sample(letters, 6)) + "א")
    rows = [[tile.translate(swap) for tile in row] for row in game[0]]
    mode, words = game[1]["mode"], sorted({word.translate(swap) for word in game[2]} | {*letters})
    board = new_board(shared_api, rows, mode=mode, min_length=1, language=code)
    present = {w for w in words if reference.all_paths(rows, w, mode, alphabet=letters)}
    assert {found["word"] for found in solve(shared_api, board, words=words)["words"]} == present
    assert {word for word in words if search(shared_api, board, word)["found"]} == present


def test_a_wildcard_finds_the_words_of_all_the_boards_that_it_stands_for(api):
    rows = ["SERS", "PA?G", "LINE", "SERS"]
    plain = (
        new_board(api, [r.replace("?", c) for r in rows], dice="en-4x4") for c in reference.ENGLISH
    )
    expected = {
        found["word"] for board in plain for found in solve(api, board, limit=10**6)["words"]
    }
    solved = solve(api, new_board(api, rows, dice="en-4x4"), limit=10**6)
    assert sorted(found["word"] for found in solved["words"]) == sorted(expected)
