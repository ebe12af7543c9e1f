"""Boards and shares end on time in every store, and give back their room."""

from datetime import datetime, timedelta

import pytest

from tests.support import new_board, ok, pass_time, refused, reopening

HOUR = 3600


@pytest.fixture
def api(make_api, store_settings):
    api = make_api(max_bytes_per_name=50_000, **store_settings)
    api.wait = lambda seconds: pass_time(api, seconds, **store_settings)
    is_in_a_file = "data_file" in store_settings
    return reopening(api, max_bytes_per_name=50_000, **store_settings) if is_in_a_file else api


def share(api, board, **fields):
    return api.post(f"/boards/{board['id']}/shares", json=fields)


def test_a_board_lasts_for_its_lifetime(api):
    board = new_board(api, ttl_seconds=HOUR)
    created, expires = (datetime.fromisoformat(board[at]) for at in ("created_at", "expires_at"))
    assert expires - created == timedelta(hours=1)
    api.wait(HOUR - 60)
    assert ok(api.get(f"/boards/{board['id']}")) == board
    api.wait(60)
    for method in ("GET", "DELETE"):
        refused(api.request(method, f"/boards/{board['id']}"), 404, "board_not_found")


def test_a_share_ends_after_its_own_lifetime_or_with_its_board(api):
    board = new_board(api, ttl_seconds=2 * HOUR)
    urls = [share(api, board, ttl_seconds=n * HOUR).headers["location"] for n in (1, 9)]
    for statuses in ([200, 200], [404, 200], [404, 404]):
        assert [api.get(url).status_code for url in urls] == statuses
        api.wait(HOUR)


def test_expired_shares_give_back_their_places_and_room(api):
    board = new_board(api)
    for _ in range(100):
        ok(share(api, board, ttl_seconds=HOUR), 201)
    refused(share(api, board), 409, "too_many_shares")
    refused(api.post("/boards", json={"size": 50}), 507, "store_full")
    api.wait(HOUR)
    ok(share(api, board), 201)
    new_board(api, size=50)


def test_expired_boards_give_back_their_room(api):
    new_board(api, size=70, ttl_seconds=HOUR)
    refused(api.post("/boards", json={"size": 70}), 507, "store_full")
    api.wait(HOUR)
    new_board(api, size=70)
