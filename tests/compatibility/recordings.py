"""Reads the recordings, and compares today's answers with them."""

import base64
import json
from pathlib import Path

import redis

RELEASES = ("1.0", "1.1", "1.2")
LAST_RELEASE = RELEASES[-1]

# A release may add to these lists, whose items are known by the field given.
_GROWING = {"dictionaries": "name", "languages": "code"}


def recorded(release, name):
    return json.loads((Path(__file__).with_name(release) / name).read_text("utf-8"))


def restore(redis_url, commands):
    with redis.Redis.from_url(redis_url, protocol=2) as client:
        for command in commands:
            parts = (base64.b64decode(p["base64"]) if isinstance(p, dict) else p for p in command)
            client.execute_command(*parts)


def as_of(old, new, unpinned=()):
    """`new` without the fields that `old` lacks, and with `old`'s values where they may differ."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in _GROWING.keys() & old.keys() & new.keys():
            known = {item[_GROWING[name]] for item in old[name]}
            new = new | {name: [item for item in new[name] if item[_GROWING[name]] in known]}
        return {
            name: old[name] if name in unpinned else as_of(old[name], value, unpinned)
            for name, value in new.items()
            if name in old
        }
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_of(before, now, unpinned) for before, now in zip(old, new, strict=True)]
    return new
