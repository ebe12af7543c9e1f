"""Works out what editing one combo changes, and guards any change against a stale copy."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from service.combos.keymap import Change, Combo, Keymap, Plan
from service.combos.registration import check_count_per_keys, taken_by
from service.errors import (
    ComboExists,
    ComboNotFound,
    Fault,
    InvalidRequest,
    PreconditionFailed,
    because,
)

KEY_FIELDS = ("key", "mac", "linux", "win")  # A file's entry gives its keys in these.


def with_id(keymap: Keymap, combo_id: str) -> Combo:
    if combo := keymap.with_id(combo_id):
        return combo
    raise ComboNotFound("no_combo")


def check_is_current(if_match: str | None, *etags: str) -> None:
    """A tag counts with or without its quotes, and with the `W/` that a proxy's gzip adds."""
    if if_match is not None:
        tags = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
        if tags.isdisjoint(("*", *(etag.strip('"') for etag in etags))):
            raise PreconditionFailed("stale_etag")


def if_current(if_match: str | None, plan: Plan) -> Plan:
    """A store plans again if someone else wrote first, so the check holds across replicas."""

    def guarded(keymap: Keymap) -> Change:
        check_is_current(if_match, keymap.etag)
        return plan(keymap)

    return guarded


def edited(old: Combo, changes: Mapping[str, Any]) -> Combo:
    """The combo keeps its id and its order. An unusable one must be sound after the edit."""
    new = old._replace(**changes, unusable=None)
    if not (new.keys or new.unbind):
        raise InvalidRequest("no_strokes", "keys")
    return new


def check_mends(old: Combo, sent: Collection[str]) -> None:
    """A field that couldn't be read must be sent, or it would mean "always" or "every key"."""
    entry = old.unusable and json.loads(old.unusable.entry)
    fields = entry if isinstance(entry, dict) else {}
    is_unread = {
        "text": not isinstance(fields.get("command"), str),
        "keys": not old.keys and any(fields.get(name) is not None for name in KEY_FIELDS),
        "when": not isinstance(fields.get("when"), str | None),
    }
    if missing := [name for name in is_unread if is_unread[name] and name not in sent]:
        raise InvalidRequest.of([Fault((name,), because("missing_field")) for name in missing])


def replacing(old: Combo, new: Combo, keymap: Keymap) -> Change:
    """A file may have put several combos in one slot, but an edit can't move into a taken one."""
    if new.slot != old.slot:
        others = [each for each in keymap.at(new.keys) if each.id != new.id]
        if rivals := [each for each in others if each.slot == new.slot]:
            raise ComboExists.of([Fault(("keys",), taken_by(rivals[-1], "combo_in_the_way"))])
        check_count_per_keys([new], lambda _: len(others))
    return Change([new])
