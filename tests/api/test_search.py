import pytest

from tests.support import FIGURE, invalid, new_board, paths, search, solve


@pytest.mark.parametrize(
    ("word", "found"),
    [
        ("ratón.", [False, True, True]),
        ("NOTAR", [True, True, True]),
        ("araña", [False, False, True]),
        ("NAY", [False, False, True]),
        ("TIRAR", [False, False, False]),
    ],
)
def test_the_figure(api, word, found):
    board = new_board(api, FIGURE)
    modes = ("horizontal", "line", "adjacency")
    assert [search(api, board, word, mode=mode)["found"] for mode in modes] == found


def test_the_figures_paths(api):
    board = new_board(api, FIGURE)
    notar = tuple((7, col) for col in range(1, 6))
    assert (
        paths(search(api, board, "NOTAR"))
        == paths(search(api, board, "NOTAR", mode="line"))
        == [notar]
    )
    assert paths(search(api, board, "NAY", mode="adjacency")) == [((5, 5), (4, 4), (4, 5))]
    hit = search(api, board, "ratón.", mode="line")
    assert (hit["word"], hit["points"], paths(hit)) == ("RATON", 2, [notar[::-1]])
    assert hit["matches"][0]["direction"] == "W"
    miss = search(api, board, "ratón.")
    assert (miss["reason"], miss["points"], miss["matches"]) == ("not_on_board", 0, [])
    assert "runs W from row 7, col 5" in miss["detail"]


def test_adjacency_backs_up_and_frees_cells(api):
    board = new_board(api, ["CAXX", "AXXX", "TXXX", "XXXX"], mode="adjacency")
    assert paths(search(api, board, "cat")) == [((0, 0), (1, 0), (2, 0))]
    assert search(api, board, "caat")["found"]
    assert not search(api, board, "cac")["found"]
    mirrored = new_board(api, ["CAT", "AXX"], mode="adjacency")
    assert paths(search(api, mirrored, "caat")) == [((0, 0), (1, 0), (0, 1), (0, 2))]


@pytest.mark.parametrize("mode", ["horizontal", "line", "adjacency"])
def test_qu_is_one_tile_and_two_letters(api, mode):
    board = new_board(api, ["Qu I T"], mode=mode)
    hit = search(api, board, "quit")
    assert (hit["length"], paths(hit)) == (4, [((0, 0), (0, 1), (0, 2))])
    assert not any(search(api, board, word)["found"] for word in ("QIT", "UIT", "QXIT", "TIUQ"))
    assert search(api, board, "qui", min_length=3)["points"] == 1
    assert search(api, board, "tiqu")["found"] == (mode != "horizontal")


@pytest.mark.parametrize(
    ("rows", "word", "found"),
    [
        (["XRA", "TON"], "RATON", False),
        (["NOTAR"], "RATON", False),
        (["RRATON"], "RATON", True),
        (["AAAB"], "AAB", True),
        (["CA#T"], "CAT", False),
        (["C", "A", "T"], "CAT", False),
        (["ANO"], "AÑO", False),
        (["ЙОД"], "иод", False),
        (["किताब"], "ताब", True),
        (["किताब"], "क", False),
    ],
)
def test_horizontal(api, rows, word, found):
    assert search(api, new_board(api, rows), word)["found"] == found


def test_matches_are_capped_and_a_palindrome_counts_once(api):
    board = new_board(api, ["ANANA"], mode="line")
    every = search(api, board, "ana", max_matches=3)
    assert ([path[0] for path in paths(every)], every["complete"]) == ([(0, 0), (0, 2)], True)
    first = search(api, board, "ana")
    assert (first["matches"], first["complete"]) == (every["matches"][:1], False)


def test_reasons_come_in_order(api):
    board = new_board(api, ["CAT", "XZQ"], dice="en-4x4", dictionary="en")
    reasons = [search(api, board, word)["reason"] for word in ("ww", "www", "cxz", "cat")]
    assert reasons == ["too_short", "not_on_board", "not_in_dictionary", None]


def test_a_board_carries_its_rules_and_a_new_mode_resets_them(api):
    board = new_board(api, ["CAT", "OXX", "WXX"], mode="line", directions=["S"], min_length=3)
    assert search(api, board, "cow")["found"]
    assert not search(api, board, "cat")["found"]
    assert search(api, board, "cat", directions=["E"])["found"]
    assert search(api, board, "at", directions=["E"])["reason"] == "too_short"
    assert search(api, board, "at", mode="horizontal")["found"]
    assert search(api, board, "tac", mode="adjacency")["found"]


def test_the_boards_own_mode_resets_nothing(api):
    board = new_board(api, ["LEGAL", "OXXXX", "GXXXX"], mode="line", directions=["E"], min_length=5)
    assert search(api, board, "leg", mode="line")["reason"] == "too_short"
    assert search(api, board, "log", mode="line", min_length=3)["reason"] == "not_on_board"
    assert solve(api, board, mode="line") == solve(api, board)

    def picture(**query):
        return api.get(f"/boards/{board['id']}/image", params={"word": "log", **query}).text

    assert picture(mode="line") == picture() != picture(mode="adjacency")


def test_points_and_the_rules_of_the_dice(api):
    rows = ["ABCDEFGHIJ"]
    soup, big = new_board(api, rows), new_board(api, rows, dice="en-6x6")
    words = [rows[0][:length] for length in range(2, 11)]
    assert [search(api, soup, word)["points"] for word in words] == [0, 1, 1, 2, 3, 5, 11, 11, 11]
    assert [search(api, big, word)["points"] for word in words] == [0, 0, 1, 2, 3, 5, 11, 18, 20]


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({}, "/word"),
        ({"word": ""}, "/word"),
        ({"word": "c4t"}, "/word"),
        ({"word": "a" * 257}, "/word"),
        ({"word": "é" * 100_000}, "/word"),
        ({"word": "a", "directions": ["E"]}, "/directions"),
        ({"word": "a", "mode": "line", "directions": ["up"]}, "/directions/0"),
        ({"word": "a", "max_matches": 10_001}, "/max_matches"),
    ],
)
def test_bad_searches(api, body, pointer):
    response = api.post(f"/boards/{new_board(api, ['A'])['id']}/search", json=body)
    assert len(invalid(response, pointer)) < 200
