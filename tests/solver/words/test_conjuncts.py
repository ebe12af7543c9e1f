"""A conjunct is one tile of a new board. A board of release 1.1 keeps the tiles that it had."""

import json
from pathlib import Path

import pytest

from tests.solver.puzzles.test_puzzles import generate
from tests.support import new_board, ok, redis_command, search, solve

# Release 1.1 wrote these records to Redis.
STORED = json.loads(Path(__file__).with_name("stored_by_1_1.json").read_text("utf-8"))
SCORING = {"by_length": [0, 1, 2, 30], "letter_values": {"क्": 1, "ष": 2, "ति": 4}}


def share_of(api, board):
    """A soup's players are judged by the list of its language, which must have the word."""
    assert api.put("/dictionaries/en", content="क्षति").is_success
    return "/shares/" + ok(api.post(f"/boards/{board['id']}/shares", json={}), 201)["token"]


def points_in_each_judge(api, board, word):
    """Lists what search, a share, score and solve give for the word."""
    verdict = search(api, board, word)
    guess = {"word": word, "path": verdict["matches"][0]["path"]}
    round_ = {"players": [{"name": "one", "words": [word]}]}
    return [
        verdict["points"],
        ok(api.post(f"{share_of(api, board)}/search", json=guess))["points"],
        ok(api.post(f"/boards/{board['id']}/score", json=round_))["players"][0]["points"],
        solve(api, board, words=[word])["total_points"],
    ]


@pytest.fixture
def upgraded(make_api, redis_url):
    """A client of a store that has what release 1.1 wrote, and its boards by name."""
    for name, entry in STORED["dictionaries"].items():
        packed = bytes.fromhex(STORED["words"][name])
        redis_command(redis_url, "HSET", "letter-soup:_:dictionaries", name, entry)
        redis_command(redis_url, "HSET", "letter-soup:_:words", name, packed)
    api, boards = make_api(redis_url=redis_url), {}
    for name, text in STORED["boards"].items():
        record = json.loads(text) | {"expires_at": "2100-01-01T00:00:00+00:00"}
        key = f"letter-soup:_:board:{record['id']}"
        redis_command(redis_url, "SET", key, json.dumps(record), "EX", 600)
        boards[name] = ok(api.get(f"/boards/{record['id']}"))
    return api, boards


@pytest.mark.parametrize(
    "letters", ["क्ष ति", "वि द्या ल य", "కృ ష్ణ", "ল ক্ষ্মী", "น้ำ ต า", "का र्त्स्न्य"]
)
@pytest.mark.parametrize("winding", [False, True])
def test_a_generated_puzzle_has_each_conjunct_on_one_tile(api, letters, winding):
    word = letters.replace(" ", "")
    puzzle = generate(api, [word, "कमल"], size=5, winding=winding)
    path = puzzle["words"][0]["path"]
    assert [puzzle["rows"][cell["row"]][cell["col"]] for cell in path] == letters.split()
    assert solve(api, puzzle, min_length=2)["missing"] == []


def test_every_judge_counts_a_whole_conjunct_as_one_letter(any_store):
    puzzle = generate(any_store, ["क्षति", "कमल"], size=5, scoring=SCORING)
    assert points_in_each_judge(any_store, puzzle, "क्षति") == [2 + 7] * 4
    counts = ok(any_store.get(share_of(any_store, puzzle)))["word_counts"]
    assert [(each["length"], each["count"]) for each in counts] == [(2, 1), (3, 1)]


@pytest.mark.parametrize(("min_length", "words"), [(2, ["कमल", "कार्त्स्न्य", "क्षति"]), (3, ["कमल"])])
@pytest.mark.parametrize("has_a_long_conjunct", [False, True])
def test_a_dictionary_is_solved_by_whole_conjuncts(api, min_length, words, has_a_long_conjunct):
    ok(api.put("/dictionaries/hindi", content="क्षति\nकमल\nकार्त्स्न्य\nजल"), 201)
    rows = ["क्षतिका", "क#र्त्स्न्य" if has_a_long_conjunct else "क##", "मल#"]
    board = new_board(api, rows, mode="adjacency")
    found = solve(api, board, dictionary="hindi", min_length=min_length)["words"]
    expected = [word for word in words if has_a_long_conjunct or word != "कार्त्स्न्य"]
    assert [each["word"] for each in found] == expected


@pytest.mark.parametrize("name", STORED["boards"])
def test_a_board_of_release_1_1_keeps_its_tiles_and_its_points(upgraded, name):
    api, boards = upgraded
    board = boards[name]
    tiles = json.loads(STORED["boards"][name])["tiles"].split()
    assert [tile for row in board["rows"] for tile in row] == tiles
    assert points_in_each_judge(api, board, "क्षति") == [30 + 7] * 4
    found = solve(api, board, dictionary="hindi")["words"]
    assert {each["word"]: each["points"] for each in found}["क्षति"] == 30 + 7


def test_a_dictionary_of_release_1_1_with_many_conjuncts_still_opens(upgraded):
    """Its 100 conjuncts are more letters than an index holds, but their parts are few."""
    api, _ = upgraded
    board = new_board(api, [["क्क", "क्ख"]])
    assert solve(api, board, dictionary="wide", min_length=1)["word_count"] == 2


def test_a_clue_gives_the_length_that_its_board_counts(api):
    puzzle = generate(api, ["क्षति"], clues=["loss"])
    split = ok(api.post("/boards/import", content="क् ष ति\nक म ल\n\nक्षति: loss"), 201)
    for board, length in ((puzzle, 2), (split, 3)):
        assert f"loss ({length})" in api.get(f"/boards/{board['id']}/image").text


@pytest.mark.parametrize(
    ("rows", "tiles"),
    [
        (["क्षति", "जल"], ["क्ष ति", "ज ल"]),
        (["क्षति", "कमल"], ["क् ष ति", "क म ल"]),
        (["क् ष ति", "क म ल"], ["क् ष ति", "क म ल"]),
        (["น้ำตา", "แมวก"], ["น้ ำ ต า", "แ ม ว ก"]),
    ],
)
def test_rows_have_whole_conjuncts_unless_they_line_up_only_when_split(api, rows, tiles):
    imported = ok(api.post("/boards/import", content="\n".join(rows)), 201)
    assert new_board(api, rows)["rows"] == imported["rows"] == [row.split() for row in tiles]
