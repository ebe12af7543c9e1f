"""Premiums, wildcards, either-or tiles and masks, as a studio would use them."""

import json
from xml.etree import ElementTree

import pytest

from service.dictionaries.shipped import ShippedList
from tests import reference
from tests.support import invalid, needs_compiled, new_board, ok, paths, refused, search, solve

VALUES = {"letter_values": {"C": 3, "A": 1, "T": 2}}
MASK = [".#...", ".....", "..#..", ".....", "#...#"]


def tiles_of(board):
    return [tile for row in board["rows"] for tile in row]


def test_the_formula_of_the_manual(any_store):
    premiums = [{"row": 0, "col": 0, "letter": 2}, {"row": 0, "col": 2, "word": 3}]
    scoring = VALUES | {"times_by_length": [1, 1, 1, 5], "by_length": [0, 0, 0, 7]}
    board = new_board(any_store, ["C?T"], premiums=premiums, scoring=scoring)
    assert search(any_store, board, "cat")["points"] == (3 * 2 + 0 + 2) * 3 * 5 + 7
    assert search(any_store, board, "cat", scoring={"by_length": [4]})["points"] == 4 * 3
    assert ok(any_store.get(f"/boards/{board['id']}")) == board
    assert board["premiums"][0] == {"row": 0, "col": 0, "letter": 2, "word": 1}
    token = ok(any_store.post(f"/boards/{board['id']}/shares"), 201)["token"]
    shared = ok(any_store.get(f"/shares/{token}"))
    assert (shared["premiums"], shared["rows"]) == (board["premiums"], [["C", "?", "T"]])


def test_a_listed_word_leaves_its_own_place_only_for_more_points(api):
    for word_times, row in ((1, 0), (2, 1)):
        premiums = [{"row": 1, "col": 0, "word": word_times}]
        board = new_board(api, ["CAT", "CAT"], words=["cat"], premiums=premiums)
        assert paths(search(api, board, "cat"))[0][0] == (row, 0)
        assert solve(api, board)["words"][0]["path"][0]["row"] == row


def test_a_generated_puzzle_takes_premiums(api):
    premiums = [{"row": row, "col": col, "word": 2} for row in range(3) for col in range(3)]
    body = {"words": ["cat"], "size": 3, "premiums": premiums}
    assert solve(api, ok(api.post("/boards/generate", json=body), 201))["total_points"] == 8


@pytest.mark.parametrize(
    ("premiums", "pointer"),
    [
        ([{"row": 1, "col": 0}], "/premiums/0"),
        ([{"row": 0, "col": 3}], "/premiums/0"),
        ([{"row": 0, "col": 1}], "/premiums/0"),
        ([{"row": 0, "col": 0, "word": 2}, {"row": 0, "col": 0, "letter": 2}], "/premiums/1"),
        ([{"row": 0, "col": 0, "word": 0}], "/premiums/0/word"),
    ],
)
def test_a_premium_needs_a_cell_of_its_own(api, premiums, pointer):
    invalid(api.post("/boards", json={"rows": ["A#B"], "premiums": premiums}), pointer)


def test_points_are_exact_or_refused(api):
    premiums = [{"row": 0, "col": col, "word": 99} for col in range(200)]
    board = new_board(api, ["A" * 200], premiums=premiums, scoring={"letter_values": {"A": 1}})
    assert search(api, board, "A" * 7)["points"] == 7 * 99**7
    ok(api.put("/dictionaries/long", content="A" * 7), 201)
    assert solve(api, board, dictionary="long")["total_points"] == 7 * 99**7
    ok(api.put("/dictionaries/long", content="A" * 200))
    for route, body in (("search", {"word": "A" * 200}), ("solve", {"dictionary": "long"})):
        assert "digits" in refused(
            api.post(f"/boards/{board['id']}/{route}", json=body), 422, "too_hard"
        )
    assert search(api, board, "A" * 200, scoring={"letter_values": {}})["points"] == 0


def test_a_best_path_is_never_a_guess(make_api):
    api, rows = make_api(max_steps=10**6), ["AAAAA"] * 5
    assert search(api, new_board(api, rows, mode="adjacency"), "A" * 20)["found"]
    board = new_board(api, rows, mode="adjacency", premiums=[{"row": 4, "col": 4, "word": 2}])
    players = [{"name": "red", "words": ["A" * 20]}]
    for route, body in {
        "search": {"word": "A" * 20},
        "solve": {"words": ["A" * 20]},
        "score": {"players": players},
    }.items():
        refused(api.post(f"/boards/{board['id']}/{route}", json=body), 422, "too_hard")


def test_tiles_are_read_as_people_type_them(api):
    board = new_board(api, ["c？t", "a/i qu/k é/e", ["?", "ß/s", "."]])
    assert board["rows"] == [["C", "?", "T"], ["A/I", "QU/K", "E"], ["?", "SS/S", "#"]]
    assert new_board(api, board["rows"])["rows"] == board["rows"]


@pytest.mark.parametrize("row", ["cat/dog", "A/ B", "A/B/C/D/E F", "?/A B", "#/A B", "?? A"])
def test_a_doubtful_tile_is_refused(api, row):
    invalid(api.post("/boards", json={"rows": [row]}), "/rows/0")


@pytest.mark.parametrize(
    ("rows", "fields", "found", "missed"),
    [
        (["C?T"], {}, "cat", "cжt"),
        (["NI?O"], {"language": "es"}, "niño", "niжo"),
        (["CAF?"], {"language": "fr", "exact_letters": True}, "café", "cafж"),
        (["כ?ב"], {}, "כלב", "כжב"),
        (["न ? क"], {}, "नमिक", "नममक"),
    ],
)
def test_a_wildcard_is_one_letter_of_the_board(api, rows, fields, found, missed):
    board = new_board(api, rows, **fields)
    assert search(api, board, found)["found"]
    assert not search(api, board, missed)["found"]
    assert solve(api, board, words=[found, missed])["word_count"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "A/I ? T\nQU/K E/O S/Z\nN O P\n",
        "a/i,?,t\r\nqu/k,e/o,s/z\r\nn,o,p\r\n",
        "Monday\n\n| A/I | ? | T |\n| QU/K | E/O | S/Z |\n| N | O | P |\n",
    ],
)
def test_files_have_these_tiles_too(api, text):
    query = {"premiums": json.dumps([{"row": 0, "col": 1, "word": 2}]), "banned_words": "to,on"}
    board = ok(api.post("/boards/import", content=text, params=query), 201)
    assert board["rows"] == [["A/I", "?", "T"], ["QU/K", "E/O", "S/Z"], ["N", "O", "P"]]
    assert (board["premiums"][0]["word"], board["banned_words"]) == (2, ["TO", "ON"])
    again = ok(api.post("/boards/import", content=json.dumps(board)), 201)
    assert all(again[name] == board[name] for name in ("rows", "premiums", "banned_words"))


def test_wildcards_take_the_place_of_tiles_of_the_plain_roll(api):
    plain, wild = (tiles_of(new_board(api, seed=5, wildcards=count)) for count in (0, 3))
    assert [new for old, new in zip(plain, wild, strict=True) if old != new] == ["?"] * 3
    assert set(tiles_of(new_board(api, wildcards=16))) == {"?"}
    invalid(api.post("/boards", json={"wildcards": 17}), "/wildcards")
    invalid(api.post("/boards", json={"rows": ["A"], "wildcards": 1}), "/wildcards")


@pytest.mark.parametrize(
    "order", [{}, {"contains": "mountain"}, {"min_words": 150}, {"use_every_tile": True}]
)
@needs_compiled
def test_a_roll_keeps_to_its_mask(api, order):
    board = new_board(api, mask=MASK, wildcards=1, seed=3, **order)
    assert ["".join("#" if t == "#" else "." for t in row) for row in board["rows"]] == MASK
    assert tiles_of(board).count("?") == 1
    assert solve(api, board, limit=0)["word_count"] >= order.get("min_words", 0)
    assert "contains" not in order or search(api, board, "mountain")["found"]


@pytest.mark.parametrize(
    "body", [{"mask": ["##"]}, {"mask": [".", ".."]}, {"mask": ["."], "size": 1}]
)
def test_a_bad_mask_is_refused(api, body):
    assert "/mask" in ok(api.post("/boards", json=body), 422)["errors"][0]["pointer"]


def test_a_word_needs_one_part_of_the_mask_with_room_for_it(api):
    order = {"mask": ["..#..", "..#.."], "contains": "lantern"}
    assert "4" in invalid(api.post("/boards", json=order), "/contains")
    assert search(api, new_board(api, **order | {"contains": "lamp"}), "lamp")["found"]


def test_own_dice_may_spell_a_word_with_such_faces(api):
    faces = [["C/K", "X"], ["?", "X"], ["T"]]
    board = new_board(api, faces=faces, mask=["...", "###"], contains="cat", seed=1)
    assert sorted(board["rows"][0]) == ["?", "C/K", "T"]
    assert search(api, board, "cat")["found"]


@pytest.mark.parametrize("seed", range(5))
@needs_compiled
def test_goals_and_family_friendly_rolls_know_what_a_tile_could_be(api, seed):
    faces = [["S/C", "A/U", "T/K", "E/I", "N", "?"]] * 3 + [list("ASEHIT"), list("RLNDOM")] * 7
    for dice in ({"wildcards": 1}, {"faces": faces, "size": 4}):
        board = new_board(
            api, seed=seed, family_friendly=True, min_words=300, max_words=400, **dice
        )
        assert 300 <= solve(api, board, limit=0)["word_count"] <= 400
        for word in ShippedList("en", "offensive").words():
            assert not reference.all_paths(board["rows"], word, "adjacency")


def test_a_picture_shows_them(api):
    premiums = [{"row": 0, "col": 0, "letter": 3}, {"row": 0, "col": 2, "word": 2}]
    board = new_board(api, ["QU/TH ? T"], premiums=premiums)
    texts = ElementTree.fromstring(api.get(f"/boards/{board['id']}/image").text).itertext()
    assert {"QU/TH", "?", "3L", "2W"} <= set(map(str.strip, texts))
