"""What a share tells its players: common and bonus words, a hidden list, and the answers."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import invalid, new_board, ok, refused, search, solve

PAST = "2020-01-01T00:00:00+02:00"
ROWS = ["ZELDAX", "OTTERS", "SHITXX"]


def share(api, board, **fields):
    response = api.post(f"/boards/{board['id']}/shares", json=fields)
    return f"/shares/{ok(response, 201)['token']}"


def along(row, start, stop):
    return [{"row": row, "col": col} for col in range(start, stop)]


def clued_puzzle(api, **fields):
    body = {"words": ["otter", "zelda"], "clues": ["It swims", ""], **fields}
    return ok(api.post("/boards/generate", json=body), 201)


def test_a_search_says_whether_a_word_is_common_just_as_a_solve_does(api):
    board = new_board(api, seed=7, dictionary="en")
    url, solved = share(api, board), solve(api, board)["words"]
    assert {word["common"] for word in solved} == {True, False}
    for word in solved:
        guessed = ok(api.post(f"{url}/search", json={"word": word["word"]}))
        assert guessed["common"] is search(api, board, word["word"])["common"] is word["common"]
    every = Counter(len(word["word"]) for word in solved)
    common = Counter(len(word["word"]) for word in solved if word["common"])
    assert ok(api.get(url))["word_counts"] == [
        {"length": n, "count": every[n], "common_count": common[n]} for n in sorted(every)
    ]


def test_common_is_null_with_no_dictionary_or_no_common_list(api):
    assert search(api, new_board(api, ["CAT"]), "cat")["common"] is None
    polish = new_board(api, ["KOT"], language="pl", dictionary="pl")
    assert search(api, polish, "kot")["common"] is None
    assert ok(api.get(share(api, polish)))["word_counts"][0]["common_count"] is None


def test_a_common_list_that_is_gone_stops_no_search(api):
    ok(api.put("/dictionaries/few", content="cat"), 201)
    board = new_board(api, ["CAT"], dictionary="en", common_dictionary="few")
    assert search(api, board, "cat")["common"] is True
    ok(api.delete("/dictionaries/few"), 204)
    assert search(api, board, "cat").items() >= {"found": True, "common": None}.items()


@pytest.mark.parametrize(
    ("word", "path", "reason", "bonus"),
    [
        ("zelda", along(0, 0, 5), None, False),
        ("otters", along(1, 0, 6), "not_listed", True),
        ("otters", along(0, 0, 6), "wrong_path", False),
        ("eldax", along(0, 1, 6), "not_listed", False),
        ("shit", along(2, 0, 4), "not_listed", False),
    ],
)
def test_a_bonus_is_a_real_word_that_is_not_listed(api, word, path, reason, bonus):
    board = new_board(api, ROWS, words=["zelda"], dictionary="en", family_friendly=True)
    guessed = ok(api.post(f"{share(api, board)}/search", json={"word": word, "path": path}))
    assert (guessed["reason"], guessed["bonus"]) == (reason, bonus)


@pytest.mark.parametrize(
    ("listing", "words", "clues"),
    [
        (None, [], ["It swims", "zelda"]),
        ("words", ["otter", "zelda"], []),
        ("clues", [], ["It swims", ""]),
        ("none", [], []),
    ],
)
def test_the_list_that_players_see(any_store, listing, words, clues):
    shown = ok(any_store.get(share(any_store, clued_puzzle(any_store), list=listing)))
    assert (shown["words"], shown["clues"], shown["answers_at"]) == (words, clues, None)
    assert shown["word_counts"] == [{"length": 5, "count": 2, "common_count": 1}]


def test_answers_are_hidden_until_their_time(make_api, store_settings, monkeypatch):
    api, time = make_api(**store_settings), datetime.now(UTC) + timedelta(hours=1)
    board = new_board(api, seed=7, dictionary="en", family_friendly=True)
    never, later = share(api, board), share(api, board, answers_at=time.isoformat())
    assert datetime.fromisoformat(ok(api.get(later))["answers_at"]) == time
    assert f"{time:%H:%M}" in refused(api.get(f"{later}/answers"), 403, "answers_hidden")
    monkeypatch.setattr("service.store.protocols.Clock.now", lambda _: time)
    refused(api.get(f"{never}/answers"), 403, "answers_hidden")
    assert ok(api.get(f"{later}/answers")) == solve(api, board)
    page = {"limit": 2, "offset": 3}
    assert ok(api.get(f"{later}/answers", params=page)) == solve(api, board, **page)


def test_a_puzzle_s_answers_are_its_listed_words_and_need_no_key(make_api):
    api = make_api(api_keys="red:one")
    api.headers["authorization"] = "Bearer one"
    rules = {"dictionary": "en", "family_friendly": True}
    board = new_board(api, ROWS, words=["zelda", "shit", "zebra"], **rules)
    url = share(api, board, answers_at=PAST)
    del api.headers["authorization"]
    answers = ok(api.get(f"{url}/answers"))
    assert [word["word"] for word in answers["words"]] == ["ZELDA", "SHIT"]
    assert answers["missing"] == []


def test_a_listed_word_plays_however_short_it_is(api):
    board = new_board(api, ["OXEN"], words=["ox"], min_length=3)
    url, players = share(api, board, answers_at=PAST), [{"name": "red", "words": ["ox", "en"]}]
    assert ok(api.post(f"{url}/search", json={"word": "ox", "path": along(0, 0, 2)}))["found"]
    assert ok(api.get(f"{url}/answers"))["word_count"] == 1
    scored = api.post(f"/boards/{board['id']}/score", json={"players": players, "as_player": True})
    assert [word["reason"] for word in ok(scored)["players"][0]["words"]] == [None, "too_short"]


def test_nothing_that_a_player_is_told_has_a_hidden_word(api):
    board = clued_puzzle(api, dictionary="en", message="secret")
    url, place = share(api, board, list="none"), board["words"][0]["path"]
    guesses = [
        {"word": "cat"},
        {"word": "cat", "path": place[:1]},
        {"word": "cat", "path": place[::2]},
    ]
    told = [api.get(url), api.get(f"{url}/answers")]
    told += [api.post(f"{url}/search", json=guess) for guess in guesses]
    assert not any(
        word in each.text.lower() for each in told for word in ("otter", "zelda", "secret")
    )
    # Naming a word tells nothing of whether it is listed, until the cells are right.
    listed, other = (
        ok(api.post(f"{url}/search", json={"word": word, "path": place[::-1]}))
        for word in ("otter", "otten")
    )
    assert listed["reason"] == other["reason"] == "wrong_path"
    assert listed["listed_at"] is None


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"answers_at": "9999-12-31T23:59:59-23:00"}, "/answers_at"),
        ({"answers_at": "2020-01-01T00:00:00"}, "/answers_at"),
        ({"answers_at": "tomorrow"}, "/answers_at"),
        ({"answers_at": 20270101}, "/answers_at"),
        ({"answers_at": "20270101"}, "/answers_at"),
        ({"list": "clues"}, "/list"),
    ],
)
def test_shares_that_could_not_work_are_refused(api, fields, pointer):
    invalid(api.post(f"/boards/{new_board(api)['id']}/shares", json=fields), pointer)


def test_the_earliest_time_is_simply_past(api):
    ok(api.get(share(api, new_board(api), answers_at="0001-01-01T00:00:00+23:00") + "/answers"))


@pytest.mark.parametrize(("shown", "lengths"), [(None, [3, 6]), ("words", []), ("none", [])])
def test_each_clue_that_is_shown_has_the_length_of_its_answer(api, shown, lengths):
    order = {"words": ["owl", "red fox"], "clues": ["hoots", "sly"]}
    puzzle = ok(api.post("/boards/generate", json=order), 201)
    token = ok(api.post(f"/boards/{puzzle['id']}/shares", json={"list": shown}), 201)["token"]
    assert ok(api.get(f"/shares/{token}"))["clue_lengths"] == lengths
