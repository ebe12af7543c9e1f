"""Works out what editing one combo changes, and guards any change against a stale copy."""

from collections.abc import Callable, Mapping
from typing import Any

from service.combos.keymap import Change, Combo, Keymap
from service.combos.registration import check_count_per_keys, taken_by
from service.errors import (
    ComboExists,
    ComboNotFound,
    Fault,
    InvalidRequest,
    PreconditionFailed,
)

Plan = Callable[[Keymap], Change]


def with_id(keymap: Keymap, combo_id: str) -> Combo:
    if combo := keymap.with_id(combo_id):
        return combo
    raise ComboNotFound("no_combo")


def check_is_current(if_match: str | None, etag: str) -> None:
    """A tag counts with or without its quotes, and with the `W/` that a proxy's gzip adds."""
    if if_match is not None:
        tags = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
        if tags.isdisjoint(("*", etag.strip('"'))):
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
    if not new.text:
        raise InvalidRequest("missing_field", "text")
    if not (new.keys or new.unbind):
        raise InvalidRequest("no_strokes", "keys")
    return new


def replacing(old: Combo, new: Combo, keymap: Keymap) -> Change:
    """A file may have put several combos in one slot, but an edit can't move into a taken one."""
    if new.slot != old.slot:
        others = [each for each in keymap.at(new.keys) if each.id != new.id]
        if rivals := [each for each in others if each.slot == new.slot]:
            raise ComboExists.of([Fault(("keys",), taken_by(rivals[-1], "combo_in_the_way"))])
        check_count_per_keys([new], lambda _: len(others))
    return Change([new])
