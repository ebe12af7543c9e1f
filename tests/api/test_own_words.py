"""A board's required, bonus and banned words."""

import pytest

from tests.support import invalid, needs_compiled, new_board, ok, search, solve

ROWS = ["CATS", "ZELD", "DOGA"]
LISTS = {"required_words": ["Zelda"], "bonus_words": ["cat"], "banned_words": ["dog", "DOG"]}


def test_the_lists_are_kept_and_never_shared(any_store):
    api = any_store
    board = new_board(api, ROWS, mode="adjacency", dictionary="en", **LISTS)
    assert [board[name] for name in LISTS] == [["ZELDA"], ["CAT"], ["DOG"]]
    assert ok(api.get(f"/boards/{board['id']}")) == board
    rulings = [search(api, board, word) for word in ("zelda", "cat", "dog")]
    assert [(each["reason"], each["common"], each["bonus"]) for each in rulings] == [
        (None, True, False),
        (None, False, True),
        ("banned", False, False),
    ]
    token = ok(api.post(f"/boards/{board['id']}/shares"), 201)["token"]
    shared = api.get(f"/shares/{token}")
    assert not any(text in shared.text for text in ("ZELDA", *LISTS))


def test_a_miss_does_not_tell_what_the_lists_hold(api):
    board = new_board(api, ROWS, dictionary="en", required_words=["qwop"], bonus_words=["house"])
    assert [search(api, board, word)["common"] for word in ("qwop", "house")] == [False, True]


def test_a_contained_word_is_required(api):
    assert not search(api, new_board(api, ["FLOTEL"], dictionary="en"), "flotel")["common"]
    board = new_board(api, contains="flotel", dictionary="en", seed=1)
    assert board["required_words"] == ["FLOTEL"]
    assert search(api, board, "flotel")["common"]


def test_a_required_word_need_not_be_in_the_dictionary(api):
    order = {"contains": "zelda", "dictionary": "en", "seed": 1}
    assert "`required_words`" in invalid(api.post("/boards", json=order), "/contains")
    board = new_board(api, **order, required_words=["Zelda"])
    assert "ZELDA" in [found["word"] for found in solve(api, board)["words"] if found["common"]]


@needs_compiled
def test_goals_follow_the_lists(api):
    plain = solve(api, new_board(api, seed=7))
    common = [found["word"] for found in plain["words"] if found["common"]]
    lists = {"banned_words": common[:5], "bonus_words": common[5:10]}
    for goal, total, count in (
        ("words", "word_count", plain["word_count"] - 5),
        ("common_words", "common_count", len(common) - 10),
    ):
        board = new_board(api, seed=7, **lists, **{f"min_{goal}": count, f"max_{goal}": count})
        assert board["rows"] == new_board(api, seed=7)["rows"]
        assert solve(api, board)[total] == count


def test_a_word_can_be_demoted_in_a_language_with_no_common_list(api):
    plain = solve(api, new_board(api, language="pl", seed=1))
    assert plain["common_count"] is None
    board = new_board(api, language="pl", seed=1, bonus_words=[plain["words"][0]["word"]])
    assert solve(api, board)["common_count"] == plain["word_count"] - 1


def test_requiring_a_word_does_not_make_it_family_friendly(api):
    board = new_board(api, ["SHIT"], required_words=["shit"], family_friendly=True)
    assert search(api, board, "shit")["reason"] == "offensive"
    assert "SHIT" not in [found["word"] for found in solve(api, board)["words"]]


def test_on_a_puzzle_they_decide_the_bonus_words(api):
    lists = {"bonus_words": ["zel"], "banned_words": ["cat"]}
    board = new_board(api, ["ZELCAT"], words=["zelcat"], dictionary="en", **lists)
    token = ok(api.post(f"/boards/{board['id']}/shares"), 201)["token"]
    for word, start, is_bonus in (("zel", 0, True), ("cat", 3, False)):
        body = {"word": word, "path": board["words"][0]["path"][start : start + 3]}
        assert ok(api.post(f"/shares/{token}/search", json=body))["bonus"] == is_bonus


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"required_words": ["cat"], "banned_words": ["Cat"]}, "/banned_words"),
        ({"contains": "cat", "banned_words": ["cat"]}, "/contains"),
        ({"contains": "cat", "bonus_words": ["cat"]}, "/contains"),
        ({"rows": ["CAT"], "words": ["cat"], "banned_words": ["cat"]}, "/banned_words"),
        ({"bonus_words": ["cat", "r2d2"]}, "/bonus_words/1"),
        ({"bonus_words": ["cat"] * 501}, "/bonus_words"),
    ],
)
def test_lists_that_cannot_hold_are_refused(api, body, pointer):
    invalid(api.post("/boards", json=body), pointer)
