"""Scoring, swipes and shares."""

import logging

import pytest

from scripts.bench.samples import TOO_HARD_BOARD, TOO_HARD_WORD
from tests.support import invalid, new_board, ok, refused, search, solve


def path(*cells):
    return [{"row": row, "col": col} for row, col in cells]


@pytest.mark.parametrize(
    ("scoring", "points"),
    [
        ({"by_length": [0, 0, 0, 5, 7]}, {"QUITE": 7, "QUIT": 7, "TIE": 5}),
        ({"letter_values": {"q": 10, "É": 2}}, {"QUITE": 12, "QUIT": 10, "TIE": 2}),
        ({"by_length": [100], "letter_values": {"U": 1}}, {"QUITE": 101, "QUIT": 101, "TIE": 100}),
        ({"keep_shared": True}, {"QUITE": 2, "QUIT": 1, "TIE": 1}),
    ],
)
def test_search_solve_score_and_totals_agree(any_store, scoring, points):
    ok(any_store.put("/dictionaries/few", content="\n".join(points)), 201)
    rules = {"mode": "adjacency", "dictionary": "few"}
    board = new_board(any_store, ["Qu I", "E T"], scoring=scoring, **rules)
    assert ok(any_store.get(f"/boards/{board['id']}")) == board
    assert {word: search(any_store, board, word)["points"] for word in points} == points
    plain = new_board(any_store, ["Qu I", "E T"], **rules)
    for result in (
        solve(any_store, board),
        solve(any_store, plain, words=[*points], scoring=scoring),
    ):
        assert {found["word"]: found["points"] for found in result["words"]} == points
    assert solve(any_store, board, limit=0)["total_points"] == sum(points.values())
    players = [{"name": "one", "words": [*points]}, {"name": "two", "words": ["tie"]}]
    scored = ok(any_store.post(f"/boards/{board['id']}/score", json={"players": players}))
    shared = points["TIE"] * scoring.get("keep_shared", 0)
    assert [p["points"] for p in scored["players"]] == [
        points["QUITE"] + points["QUIT"] + shared,
        shared,
    ]


@pytest.mark.parametrize("values", [{"QU": 1}, {"4": 1}, {"e": 1, "É": 2}])
def test_bad_letter_values(api, values):
    invalid(
        api.post("/boards", json={"scoring": {"letter_values": values}}), "/scoring/letter_values"
    )


@pytest.mark.parametrize(
    ("cells", "rules", "reason", "why"),
    [
        ([(1, 0), (1, 1), (0, 2)], {}, None, "can be traced"),
        ([(0, 0), (0, 1), (0, 2)], {"mode": "line"}, None, "straight"),
        ([(0, 0), (0, 1), (1, 1)], {}, "wrong_path", "spell CAA"),
        ([(0, 0), (0, 1), (0, 3)], {}, "illegal_path", "off the grid"),
        ([(0, -1)], {}, "illegal_path", "off the grid"),
        ([(0, 0), (0, 1), (1, 2)], {}, "illegal_path", "blocked"),
        ([(0, 0), (0, 1), (0, 0)], {}, "illegal_path", "twice"),
        ([(0, 0), (0, 2)], {}, "illegal_path", "not next to"),
        ([(1, 0), (1, 1), (0, 2)], {"directions": ["E"]}, "illegal_path", "a step NE"),
        ([(1, 0), (1, 1), (0, 2)], {"mode": "line"}, "illegal_path", "leaves the straight line"),
    ],
)
def test_a_swipe(api, cells, rules, reason, why):
    result = search(
        api, new_board(api, ["CAT", "CA#"], mode="adjacency"), "cat", path=path(*cells), **rules
    )
    assert (result["reason"], why in result["detail"]) == (reason, True)
    assert [match["path"] for match in result["matches"]] == ([] if reason else [path(*cells)])


@pytest.fixture
def studio(make_api, store_settings):
    api = make_api(api_keys="studio:one,rival:two", **store_settings)
    api.headers["authorization"] = "Bearer one"
    return api


def share(api, board, **fields):
    return ok(api.post(f"/boards/{board['id']}/shares", json=fields), 201)


def as_player(api, token, guess=None):
    no_key = {"authorization": ""}
    if guess is None:
        return api.get(f"/shares/{token}", headers=no_key)
    return api.post(f"/shares/{token}/search", json=guess, headers=no_key)


def test_a_player_plays_dice_by_the_boards_rules_and_can_do_nothing_else(studio):
    board = new_board(studio, seed=7, dictionary="en", min_length=4, title="Friday")
    made = share(studio, board)
    token = made["token"]
    assert (made["url"], made["expires_at"]) == (f"http://test/play#{token}", board["expires_at"])
    seen = ok(as_player(studio, token))
    assert (seen["rows"], seen["title"], seen["min_length"]) == (board["rows"], "Friday", 4)
    assert sum(each["count"] for each in seen["word_counts"]) == solve(studio, board)["word_count"]
    assert ok(as_player(studio, token, {"word": "gentle"})) == search(studio, board, "gentle")
    for field, value in (("min_length", 1), ("dictionary", "es"), ("max_matches", 9)):
        invalid(as_player(studio, token, {"word": "gel", field: value}), f"/{field}")
    refused(studio.get(f"/boards/{token}"), 404, "board_not_found")
    refused(as_player(studio, board["id"]), 404, "share_not_found")


def test_no_field_or_error_gives_a_puzzle_away(studio):
    order = {"words": ["zebra", "koala"], "clues": ["stripes", "gum trees"], "message": "bravo"}
    board = ok(studio.post("/boards/generate", json=order | {"seed": 987654321, "size": 9}), 201)
    token, (zebra, koala) = share(studio, board)["token"], board["words"]

    def guess(word, cells):
        return as_player(studio, token, {"word": word, "path": cells})

    elsewhere = koala["path"][::-1]
    responses = [
        as_player(studio, token),
        as_player(studio, token, {"word": "x"}),
        as_player(studio, token, {"word": "x", "mode": "line"}),
        guess("4", elsewhere),
        guess("x", path((99, 99))),
        studio.put(f"/shares/{token}", headers={"authorization": ""}),
    ]
    assert [response.status_code for response in responses] == [200, 422, 422, 422, 200, 405]
    for response in responses:
        text = (response.text + str(response.headers)).lower()
        for secret in (board["id"], "987654321", "studio", "zebra", "koala", "bravo", '"row"'):
            assert secret not in text
    assert responses[0].json()["clues"] == order["clues"]
    # A right word in the wrong place is answered just as a wrong word is.
    assert (
        guess("zebra", elsewhere).text.replace("ZEBRA", "OTHER") == guess("other", elsewhere).text
    )
    assert ok(guess("alaok", elsewhere))["reason"] == "not_listed"
    assert ok(guess("zebra", zebra["path"]))["listed_at"] == 0


def test_a_players_miss_has_no_hint(studio):
    board = new_board(studio, ["TAC"])
    assert "row 0" in search(studio, board, "cat")["detail"]
    assert "row 0" not in as_player(studio, share(studio, board)["token"], {"word": "cat"}).text


def test_a_share_ends_when_revoked_or_with_its_board(studio):
    board = new_board(studio)
    revoked, last = (share(studio, board)["token"] for _ in range(2))
    url = f"/boards/{board['id']}/shares/{revoked}"
    refused(studio.delete(url, headers={"authorization": "Bearer two"}), 404, "share_not_found")
    ok(studio.delete(url), 204)
    refused(as_player(studio, revoked), 404, "share_not_found")
    ok(as_player(studio, last))
    ok(studio.delete(f"/boards/{board['id']}"), 204)
    refused(as_player(studio, last, {"word": "cat"}), 404, "share_not_found")


def test_a_board_has_at_most_a_hundred_shares(studio):
    board = new_board(studio)
    tokens = {share(studio, board)["token"] for _ in range(100)}
    refused(studio.post(f"/boards/{board['id']}/shares"), 409, "too_many_shares")
    ok(studio.delete(f"/boards/{board['id']}/shares/{tokens.pop()}"), 204)
    share(studio, board)


def test_a_players_work_is_small_and_counts_against_the_owner(make_api, monkeypatch):
    api = make_api(api_keys="studio:one", max_steps=10**15)
    api.headers["authorization"] = "Bearer one"
    token, services = share(api, new_board(api, **TOO_HARD_BOARD))["token"], api.app.state.services
    run, owners, stored = services.scheduler.run, set(), services.store.ledger.used_bytes
    monkeypatch.setattr(
        services.scheduler, "run", lambda c, job: owners.add(c.owner) or run(c, job)
    )
    refused(as_player(api, token, {"word": TOO_HARD_WORD}), 422, "too_hard")
    assert (owners, services.store.ledger.used_bytes) == ({"studio"}, stored)


def test_a_share_works_on_every_replica_and_its_token_is_not_logged(make_api, redis_url, caplog):
    caplog.set_level(logging.INFO, "letter_soup.access")
    one, two = make_api(redis_url=redis_url), make_api(redis_url=redis_url)
    board = new_board(one)
    token = share(one, board)["token"]
    assert ok(as_player(two, token))["rows"] == board["rows"]
    ok(two.delete(f"/boards/{board['id']}/shares/{token}"), 204)
    refused(as_player(one, token, {"word": "cat"}), 404, "share_not_found")
    logged = "".join(r.getMessage() for r in caplog.records if r.name == "letter_soup.access")
    assert ("/shares/*/search" in logged, token in logged) == (True, False)
