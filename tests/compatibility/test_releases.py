"""What the last release answered, and what any release stored, still holds."""

import asyncio
import re
from unittest.mock import ANY

import pytest

from tests.compatibility.corrections import corrected
from tests.compatibility.recordings import (
    LAST_RELEASE,
    RELEASES,
    as_of,
    recorded,
    restore,
)
from tests.compatibility.tour import tour
from tests.compatibility.visitor import KEYS
from tests.support import ok, redis_command, register, resolve

# These are wording for people, or differ from run to run.
UNPINNED = {"detail", "message", "created_at", "expires_at", "version", "kernel"}

each_release = pytest.mark.parametrize("release", RELEASES)


def test_the_recording_has_every_operation_and_error_code():
    exchanges = recorded(LAST_RELEASE, "exchanges.json")
    served = [exchange["request"] for exchange in exchanges if exchange["status"] < 300]
    for path, methods in recorded(LAST_RELEASE, "openapi.json")["paths"].items():
        for method in methods:
            pattern = rf"{method.upper()} {re.sub('{.*?}', '[^/]+', path)}(\?.*)?"
            assert any(re.fullmatch(pattern, request) for request in served), pattern
    codes = {exchange["answer"]["code"] for exchange in exchanges if exchange["status"] >= 400}
    assert len(codes) == 24


def test_the_same_requests_get_the_same_answers():
    exchanges = asyncio.run(tour())
    for old, new in zip(corrected(LAST_RELEASE, "exchanges.json"), exchanges, strict=True):
        assert as_of(old, new, UNPINNED) == old


def test_data_that_belongs_to_no_name_opens_whole(make_api, redis_url):
    sample = recorded("1.0", "redis_without_keys.json")
    restore(redis_url, sample["commands"])
    api = make_api(redis_url=redis_url)
    for url, answer in sample["answers"].items():
        assert as_of(answer, ok(api.get(url))) == answer


@pytest.fixture
def new_replica(make_api, redis_url, release):
    restore(redis_url, recorded(release, "redis_data.json"))

    def replica():
        api = make_api(redis_url=redis_url, api_keys=KEYS)
        api.headers["authorization"] = "Bearer one"
        return api

    return replica


@each_release
@pytest.mark.parametrize("keymap", ["default", "large"])
def test_its_keymaps_can_be_changed(new_replica, keymap):
    one, two = new_replica(), new_replica()
    old = resolve(two, "g", keymap=keymap)["combo"]
    entry = {"keys": "g", "text": "newer", "args": old["args"], "keymap": keymap, "replace": True}
    ok(one.post("/combos", json=entry))
    ok(one.delete(f"/combos/{resolve(one, 'g i', keymap=keymap)['combo']['id']}"), 204)
    register(one, "g o", keymap=keymap)
    for api in (one, two, new_replica()):
        found = resolve(api, "g", keymap=keymap)
        assert (found["combo"], found["next"]) == (old | {"text": "newer", "etag": ANY}, ["O"])


@pytest.mark.parametrize("release", ["1.1"])
def test_combos_that_it_failed_to_delete_are_gone_for_good(new_replica, redis_url):
    counts = {k["name"]: k["combo_count"] for k in ok(new_replica().get("/keymaps"))["keymaps"]}
    expected = {"replaced": 301, "deleted": 300, "deleted-plain": 300, "emptied": 0, "short": 2}
    for name, count in expected.items():
        stored = redis_command(redis_url, "HLEN", f"letter-soup:red:combos:{name}")
        assert (counts.get(name, 0), stored) == (count, count)
