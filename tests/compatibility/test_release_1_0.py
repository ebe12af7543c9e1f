"""What release 1.0 answered and stored still holds. Never edit the recordings in `1.0/`."""

import asyncio
import base64
import json
import re
from pathlib import Path

import pytest

from tests.compatibility.tour import KEYS, tour
from tests.support import ok, redis_command, register, resolve

RECORDED = Path(__file__).with_name("1.0")
# Wording for people, and what differs from run to run.
UNPINNED = {"detail", "message", "created_at", "expires_at", "version", "kernel"}


def recorded(name):
    return json.loads((RECORDED / name).read_text("utf-8"))


def as_of(old, new, unpinned=UNPINNED):
    """`new` without the fields that `old` lacks, and with `old`'s values where they may differ."""
    if isinstance(old, dict) and isinstance(new, dict):
        if "dictionaries" in old:  # A release may ship more of them.
            names = {entry["name"] for entry in old["dictionaries"]}
            new = {"dictionaries": [d for d in new["dictionaries"] if d["name"] in names]}
        return {
            name: old[name] if name in unpinned else as_of(old[name], value, unpinned)
            for name, value in new.items()
            if name in old
        }
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_of(before, now, unpinned) for before, now in zip(old, new, strict=True)]
    return new


def test_the_recording_has_every_operation_and_error_code():
    exchanges, spec = recorded("exchanges.json"), recorded("openapi.json")
    served = [exchange["request"] for exchange in exchanges if exchange["status"] < 300]
    for path, methods in spec["paths"].items():
        for method in methods:
            pattern = rf"{method.upper()} {re.sub('{.*?}', '[^/]+', path)}(\?.*)?"
            assert any(re.fullmatch(pattern, request) for request in served), pattern
    codes = {exchange["answer"]["code"] for exchange in exchanges if exchange["status"] >= 400}
    assert len(codes) == 21


def test_the_same_requests_get_the_same_answers():
    for old, new in zip(recorded("exchanges.json"), asyncio.run(tour()), strict=True):
        assert as_of(old, new) == old


def restore(redis_url, commands):
    for command in commands:
        parts = (base64.b64decode(p["base64"]) if isinstance(p, dict) else p for p in command)
        redis_command(redis_url, *parts)


def test_data_that_belongs_to_no_name_opens_whole(make_api, redis_url):
    sample = recorded("redis_without_keys.json")
    restore(redis_url, sample["commands"])
    api = make_api(redis_url=redis_url)
    for url, answer in sample["answers"].items():
        assert as_of(answer, ok(api.get(url)), ()) == answer


@pytest.fixture
def restored(make_api, redis_url):
    restore(redis_url, recorded("redis_data.json"))

    def replica():
        api = make_api(redis_url=redis_url, api_keys=KEYS)
        api.headers["authorization"] = "Bearer one"
        return api

    return replica


def test_its_data_in_redis_opens_whole(restored):
    api = restored()
    for read in recorded("redis_reads.json"):
        answer = ok(api.request(*read["request"].split(" "), json=read["body"]))
        assert as_of(read["answer"], answer, {"detail"}) == read["answer"]


@pytest.mark.parametrize("keymap", ["default", "large"])
def test_its_keymaps_can_be_changed(restored, keymap):
    one, two = restored(), restored()
    old = resolve(two, "g", keymap=keymap)["combo"]
    entry = {"keys": "g", "text": "newer", "keymap": keymap, "replace": True}
    ok(one.post("/combos", json=entry))
    ok(one.delete(f"/combos/{resolve(one, 'g i', keymap=keymap)['combo']['id']}"), 204)
    register(one, "g o", keymap=keymap)
    for api in (one, two, restored()):
        found = resolve(api, "g", keymap=keymap)
        assert (found["combo"], found["next"]) == (old | {"text": "newer"}, ["O"])
