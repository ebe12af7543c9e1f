"""Boards to order."""

import pytest

from service.dictionaries.shipped import ShippedList
from service.languages import DICE_SETS
from tests import reference
from tests.solver.boards.test_dice import is_legal, tiles_of
from tests.support import cells, invalid, new_board, ok, paths, refused, search, solve

EVERYTHING = {
    "min_common_words": 60,
    "max_common_words": 80,
    "use_every_tile": True,
    "family_friendly": True,
}


@pytest.mark.parametrize(
    "fields",
    [
        {"contains": "question"},
        {"contains": "Mountains", "min_words": 150, "max_words": 170},
        {"contains": "mariposa", "language": "es"},
        {"contains": "straße", "language": "de"},
        {"contains": "weather", "height": 3, "width": 6},
        {"contains": "mothering", "dice": "en-6x6", "min_length": 6},
    ],
)
def test_goals_combine_in_one_legal_roll(shared_api, fields):
    board = new_board(shared_api, seed=1, **EVERYTHING, **fields)
    assert search(shared_api, board, fields["contains"])["found"]
    result = solve(shared_api, board, family_friendly=False)
    assert result == solve(shared_api, board)
    assert 60 <= result["common_count"] <= 80
    assert fields.get("min_words", 0) <= result["word_count"] <= fields.get("max_words", 10**6)
    used = {cell for word in result["words"] if word["common"] for cell in cells(word["path"])}
    assert len(used) == sum(tile != "#" for tile in tiles_of(board))
    copies = 2 if "width" in fields else 1
    assert is_legal(tiles_of(board), DICE_SETS[board["dice"]].dice * copies)
    assert new_board(shared_api, seed=1, **EVERYTHING, **fields)["rows"] == board["rows"]


@pytest.mark.parametrize(
    "fields",
    [{"mode": "line", "size": 8}, {"directions": ["E", "S"], "size": 5}, {"height": 2, "width": 4}],
)
def test_a_word_is_planted_by_the_boards_own_rules(api, fields):
    assert search(api, new_board(api, contains="sandwich", **fields), "sandwich")["found"]


@pytest.mark.parametrize(
    ("language", "word"),
    [("en", "fork"), ("de", "Fahrrad"), ("ru", "библиотека"), ("da", "cykelsti")],
)
def test_more_dice_are_drawn_if_one_set_can_t_spell_the_word(shared_api, language, word):
    board = new_board(shared_api, language=language, contains=word, seed=1)
    assert search(shared_api, board, word)["found"]
    assert is_legal(tiles_of(board), DICE_SETS[board["dice"]].dice * 3 + (("C",),))
    invalid(shared_api.post("/boards", json={"dice": board["dice"], "contains": word}), "/contains")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("word", ["passport", "classroom", "assassins"])
def test_an_offensive_word_may_lie_only_inside_the_callers_own(shared_api, word, seed):
    board = new_board(shared_api, contains=word, family_friendly=True, seed=seed)
    assert search(shared_api, board, "ass")["reason"] == "offensive"
    rude = ShippedList("en", "offensive").words()
    traced = {
        cell
        for found in solve(shared_api, board, words=rude, family_friendly=False)["words"]
        for path in reference.all_paths(
            board["rows"], found["word"], "adjacency", board["directions"]
        )
        for cell in path
    }
    assert any(
        traced <= set(own) for own in paths(search(shared_api, board, word, max_matches=999))
    )


def test_the_callers_own_dice(any_store):
    faces = [["c", "k"], ["a"], ["t", "th"], ["s", "#"], ["e", "o"], ["r"]]
    board = new_board(
        any_store, faces=faces, height=2, width=3, contains="thorca", use_every_tile=True
    )
    assert (board["kind"], board["dice"], board["width"]) == ("dice", None, 3)
    assert is_legal(tiles_of(board), [[face.upper() for face in die] for die in faces])
    assert ok(any_store.get(f"/boards/{board['id']}")) == board
    assert new_board(any_store, faces=faces[:4])["height"] == 2


@pytest.mark.parametrize(
    ("fields", "pointer", "reason"),
    [
        ({"contains": "fork", "dice": "en-4x4"}, "/contains", "can't show F, K at once"),
        ({"contains": "qat"}, "/contains", "No face fits at Q"),
        ({"contains": "tones", "size": 2}, "/contains", "longer than 4 cells"),
        ({"contains": "mountain", "directions": ["E", "S"]}, "/contains", "longer than 7 cells"),
        ({"contains": "at"}, "/contains", "needs 3 letters"),
        ({"contains": "shit", "family_friendly": True}, "/contains", "not allowed"),
        ({"faces": [["a"]] * 3}, "/faces", "no square"),
        ({"faces": [["a"]] * 3, "size": 2}, "/faces", "too few"),
        ({"faces": [["a", "4"]]}, "/faces/0/1", "not a letter"),
        ({"rows": ["AB"], "use_every_tile": True}, "/use_every_tile", "for a roll"),
        ({"min_common_words": 2, "max_common_words": 1}, "/min_common_words", "more than"),
    ],
)
def test_what_cannot_be_rolled_is_refused_at_once(make_api, fields, pointer, reason):
    assert reason in invalid(make_api(max_steps=100_000).post("/boards", json=fields), pointer)


def test_goals_out_of_reach_say_which_was_missed_and_by_how_much(make_api):
    api = make_api(max_steps=3_000_000)
    order = {"faces": [["c"], ["a"], ["t"], ["x"]], "min_common_words": 9, "use_every_tile": True}
    assert "had 3 common words, 6 too few." in refused(
        api.post("/boards", json=order), 422, "too_hard"
    )
    refused(
        api.post("/boards", json={"language": "pl", "min_common_words": 1}),
        422,
        "unknown_dictionary",
    )


def test_a_board_with_few_rolls_is_refused_once_they_are_all_tried(make_api):
    """With this budget, a climb that went on until it was spent would never end."""
    response = make_api(max_steps=10**15).post("/boards", json={"size": 1, "min_words": 1})
    assert ok(response, 422)["reason"] == "goals_not_met"
