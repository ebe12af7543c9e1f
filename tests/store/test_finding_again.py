"""Listing, renaming and renewing boards, listing shares, and usage, on every store."""

from datetime import datetime, timedelta
from random import Random

import pytest

from service.store import listing
from tests.compatibility.recordings import RELEASES, recorded, restore
from tests.support import bulk, invalid, new_board, ok, pass_time, redis_command, refused, reopening

HOUR = 3600
KEYS = "red:one,blue:two"
AS_BLUE = {"authorization": "Bearer two"}


@pytest.fixture
def api(make_api, store_settings):
    settings = store_settings | {"api_keys": KEYS, "max_bytes_per_name": 10**6}
    api = make_api(**settings)
    api.headers["authorization"] = "Bearer one"
    api.wait = lambda seconds: pass_time(api, seconds, **store_settings)
    return reopening(api, **settings) if "data_file" in settings else api


def listed(api, **query):
    boards, cursor = [], {}
    while cursor is not None:
        page = ok(api.get("/boards", params=query | cursor))
        assert len(page["boards"]) <= query.get("limit", 100)
        boards += page["boards"]
        cursor = page["next_cursor"] and {"cursor": page["next_cursor"]}
    return boards


def url_of(board):
    return f"/boards/{board['id']}"


def test_boards_are_listed_newest_first_whatever_the_filter(api, monkeypatch):
    monkeypatch.setattr(listing, "MOST_EXAMINED", 4)
    random, boards = Random(1), []
    kinds = [{}, {"rows": ["CAT"]}, {"rows": ["CAT"], "words": ["cat"]}]
    for _ in range(25):
        title = random.choice([None, "Straße\tx", "Zoo\n😀", "big ZOO"])
        boards.insert(0, new_board(api, title=title, **random.choice(kinds)))
    ok(api.post("/boards", headers=AS_BLUE), 201)
    ok(api.delete(url_of(boards.pop(7))), 204)
    for kind in (None, "dice", "puzzle"):
        for text in ("", "zoo", "STRASSE\t", "absent"):
            found = listed(api, limit=3, q=text, **({"kind": kind} if kind else {}))
            expected = [
                board
                for board in boards
                if kind in (None, board["kind"])
                and text.casefold() in (board["title"] or "").casefold()
            ]
            assert found == [{name: board[name] for name in found[0]} for board in expected]
    invalid(api.get("/boards?cursor=x"), "/cursor")


def test_with_no_keys_boards_are_not_listed(any_store):
    new_board(any_store)
    refused(any_store.get("/boards"), 403, "keys_required")


def test_a_change_touches_only_what_it_names(api):
    board = new_board(api, title="Old", seed=7)
    assert ok(api.patch(url_of(board), json={})) == board
    for title in ("New", None):
        renamed = ok(api.patch(url_of(board), json={"title": title}))
        assert renamed == board | {"title": title} == ok(api.get(url_of(board)))
        assert [each["title"] for each in listed(api)] == [title]
    invalid(api.patch(url_of(board), json={"ttl_seconds": 0}), "/ttl_seconds")
    refused(api.patch(url_of(board), json={}, headers=AS_BLUE), 404, "board_not_found")


def test_shares_follow_a_renewal_unless_they_have_a_lifetime(api):
    board, doomed = new_board(api, ttl_seconds=2 * HOUR), new_board(api, ttl_seconds=HOUR)
    bodies = [{"ttl_seconds": HOUR}, {"ttl_seconds": 3 * HOUR}, {}]
    urls = [api.post(f"{url_of(board)}/shares", json=body).headers["location"] for body in bodies]
    renewed = ok(api.patch(url_of(board), json={"ttl_seconds": 4 * HOUR}))
    start, end = (datetime.fromisoformat(renewed[at]) for at in ("created_at", "expires_at"))
    assert timedelta(hours=4) < end - start < timedelta(hours=4, minutes=1)
    assert (
        ok(api.get(urls[2]))["expires_at"] == listed(api)[1]["expires_at"] == renewed["expires_at"]
    )
    for live in ([1, 2], [1, 2], [2], []):
        api.wait(HOUR)
        assert [at for at, url in enumerate(urls) if api.get(url).is_success] == live
        assert len(listed(api)) == bool(live) == ok(api.get("/usage"))["boards"]["count"]
    refused(api.patch(url_of(doomed), json={"ttl_seconds": HOUR}), 404, "board_not_found")


def test_a_shorter_life_ends_the_shares_too(api):
    board = new_board(api)
    url = api.post(f"{url_of(board)}/shares", json={"ttl_seconds": 9 * HOUR}).headers["location"]
    ok(api.patch(url_of(board), json={"ttl_seconds": HOUR}))
    api.wait(HOUR)
    refused(api.get(url), 404, "share_not_found")


def test_shares_are_listed_without_tokens_and_revoked_by_id(api):
    shares = f"{url_of(new_board(api))}/shares"
    made = ok(api.post(shares, json={"list": "none", "answers_at": "2020-01-01T00:00:00Z"}), 201)
    assert ok(api.get(shares))["shares"] == [
        {
            "id": made["id"],
            "list": "none",
            "answers_at": "2020-01-01T00:00:00Z",
            "follows_board": True,
            "expires_at": made["expires_at"],
            "opens_at": None,
            "hints": "none",
        }
    ]
    refused(api.get(f"/shares/{made['id']}"), 404, "share_not_found")
    refused(api.get(shares, headers=AS_BLUE), 404, "board_not_found")
    refused(api.delete(f"{shares}/{made['id']}", headers=AS_BLUE), 404, "share_not_found")
    ok(api.delete(f"{shares}/{made['id']}"), 204)
    refused(api.get(f"/shares/{made['token']}"), 404, "share_not_found")
    assert ok(api.get(shares))["shares"] == []


def test_usage_is_what_the_cap_is_measured_against(api):
    ok(api.post(f"{url_of(new_board(api))}/shares"), 201)
    ok(bulk(api, {"A": "a", "B": "b", "C": "c"}))
    ok(api.put("/dictionaries/pets", content="cat"), 201)
    usage = ok(api.get("/usage"))
    kinds = [usage[kind] for kind in ("boards", "shares", "combos", "dictionaries")]
    assert [kind["count"] for kind in kinds] == [1, 1, 3, 1]
    assert (usage["bytes"], usage["max_bytes"]) == (sum(kind["bytes"] for kind in kinds), 10**6)
    assert ok(api.get("/usage", headers=AS_BLUE))["bytes"] == 0
    new_board(api, size=200)
    size = ok(api.get("/usage"))["bytes"] - usage["bytes"]
    for _ in range((10**6 - usage["bytes"]) // size - 1):
        new_board(api, size=200)
    refused(api.post("/boards", json={"size": 200}), 507, "store_full")


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("memory", [0, 1])
def test_boards_of_older_releases_are_listed_even_when_full(make_api, redis_url, release, memory):
    restore(redis_url, recorded(release, "redis_data.json"))
    api = make_api(redis_url=redis_url, api_keys=KEYS)
    api.headers["authorization"] = "Bearer one"
    ids = [key.decode().split(":")[3] for key in redis_command(redis_url, "KEYS", "*:red:board:*")]
    ok(api.get(f"/boards/{ids[0]}"))
    redis_command(redis_url, "CONFIG", "SET", "maxmemory", memory)
    try:
        assert sorted(board["id"] for board in listed(api)) == sorted(ids)
        ok(api.delete(f"/boards/{ids[1]}"), 204)
        assert len(listed(api)) == len(ids) - 1
    finally:
        redis_command(redis_url, "CONFIG", "SET", "maxmemory", 0)


def test_a_share_of_release_1_2_follows_its_board(make_api, redis_url):
    restore(redis_url, recorded("1.2", "redis_data.json"))
    api = make_api(redis_url=redis_url, api_keys=KEYS)
    api.headers["authorization"] = "Bearer one"
    urls = [read["request"][4:] for read in recorded("1.2", "redis_reads.json")]
    board, share = (next(u for u in urls if u.startswith(s)) for s in ("/boards/", "/shares/"))
    renewed = ok(api.patch(board, json={"ttl_seconds": 300 * 24 * HOUR}))
    pass_time(api, 200 * 24 * HOUR, redis_url)
    assert ok(api.get(share))["expires_at"] == renewed["expires_at"]
