"""Works out what registering combos changes in a keymap."""

import json
import secrets
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from service.combos.conditions import read_condition
from service.combos.keymap import Change, Combo, Keymap
from service.combos.keys import Keys
from service.combos.notations import KeyReader
from service.errors import (
    MAX_FAULTS,
    Cause,
    ComboExists,
    ComboNotFound,
    Fault,
    FieldPath,
    InField,
    InvalidRequest,
    because,
    excerpt,
    read_each,
)
from service.limits import Limits
from service.solver.budget import STEPS_PER_MICROSECOND, Budget

MAX_ON_SAME_KEYS = 1000


class WrittenCombo(NamedTuple):
    """A combo as the client wrote it. Its fields have the names that refusals point at."""

    keys: str | Sequence[str]
    text: str
    when: str | None = None
    args: object = None
    unbind: bool = False


def new_combo(
    entry: WrittenCombo, keymap: str, reader: KeyReader, limits: Limits, budget: Budget
) -> Combo:
    return Combo(
        new_id(keymap), keymap=keymap, **read_fields(entry._asdict(), reader, limits, budget)
    )


def new_id(keymap: str) -> str:
    return f"{secrets.token_hex(8)}.{keymap}"


def read_fields(
    written: Mapping[str, Any], reader: KeyReader, limits: Limits, budget: Budget
) -> dict[str, Any]:
    """Turns any of a `WrittenCombo`'s fields into those of a `Combo`."""
    fields, most = dict(written), limits.max_combo_text
    budget.spend_on_input(15 * STEPS_PER_MICROSECOND + reader.steps_to_read(fields.get("keys", "")))
    if len(fields.get("text", "")) > most:
        raise InvalidRequest("text_too_long", "text", most=most)
    if fields.get("args") is not None:
        args = fields["args"] = _as_json(fields["args"])
        budget.spend_on_input(len(args) * STEPS_PER_MICROSECOND // 10)
        if len(args) > most:
            raise InvalidRequest("args_too_long", "args", most=most)
    if "keys" in fields:
        with InField("keys"):
            least = not fields.get("unbind", True)
            fields["keys"] = reader.read(fields["keys"], limits.max_combo_strokes, least)
    if "when" in fields:
        with InField("when"):
            fields["when"] = read_condition(fields["when"], budget)
    return fields


def new_combos(
    entries: Sequence[WrittenCombo], keymap: str, reader: KeyReader, limits: Limits, budget: Budget
) -> list[Combo]:
    """Refuses any entry that has the slot of an earlier one but another text or `args`."""
    combos = read_each(lambda entry: new_combo(entry, keymap, reader, limits, budget), entries)
    first_in: dict[object, int] = {}
    faults: list[Fault] = []
    for at, combo in enumerate(combos):
        first = first_in.setdefault(combo.slot, at)
        if not _means_the_same(combos[first], combo) and len(faults) < MAX_FAULTS:
            keys = excerpt(" ".join(combo.keys))
            cause = because("entries_disagree", first=first, second=at, keys=keys)
            faults.append(Fault((at, "keys"), cause))
    if faults:
        raise InvalidRequest.of(faults)
    return combos


class Registration:
    """One edit of a keymap. After `plan`, `combos` has each distinct entry as it will be stored."""

    def __init__(
        self,
        new: Sequence[Combo],
        keys_field: Callable[[int], FieldPath],
        *,
        replace: bool,
        clear: bool = False,
        remove: Sequence[str] = (),
    ) -> None:
        self._new, self._keys_field = new, keys_field
        self._replace, self._clear, self._remove = replace or clear, clear, remove
        self.combos: list[Combo] = []

    def plan(self, keymap: Keymap) -> Change:
        """A combo keeps the id and the order that its slot has. `clear` makes the order anew."""
        gone = self._removed_from(keymap)
        touched = {combo.keys for combo in self._new}
        there = {c.slot: c for keys in touched for c in keymap.at(keys) if c.id not in gone}
        stored: dict[object, Combo] = {}
        put: list[Combo] = []
        conflicts: list[Fault] = []
        for at, combo in enumerate(self._new):
            slot = combo.slot
            old, order = there.get(slot), keymap.last_order + len(put) + 1
            if old and _means_the_same(old, combo) and not self._clear:
                stored[slot] = old
            elif old and not self._replace:
                reason = "combo_has_other_args" if old.text == combo.text else "combo_exists"
                conflicts.append(Fault(self._keys_field(at), taken_by(old, reason)))
            elif slot not in stored:
                order = old.order if old and not self._clear else order
                stored[slot] = combo._replace(id=(old or combo).id, order=order)
                put.append(stored[slot])
        if conflicts:
            raise ComboExists.of(conflicts)
        self.combos = list(stored.values())
        if self._clear:
            staying = {combo.id for combo in self.combos}
            gone = {combo.id: combo for combo in keymap if combo.id not in staying}
        added = [combo for combo in put if not keymap.with_id(combo.id)]
        check_count_per_keys(added, lambda keys: sum(c.id not in gone for c in keymap.at(keys)))
        return Change(put, list(gone.values()))

    def _removed_from(self, keymap: Keymap) -> dict[str, Combo]:
        found = {each: combo for each in self._remove if (combo := keymap.with_id(each))}
        if faults := [
            Fault(("remove", at), because("no_combo_in_keymap"))
            for at, each in enumerate(self._remove)
            if each not in found
        ]:
            raise ComboNotFound.of(faults)
        return found


def taken_by(combo: Combo, reason: str) -> Cause:
    return because(reason, keys=excerpt(" ".join(combo.keys)), id=combo.id, text=combo.text)


def in_file_order(combos: Sequence[Combo]) -> list[Combo]:
    """Numbers the combos of an imported file. All are kept, even those that repeat a slot."""
    check_count_per_keys(combos, lambda _: 0)
    return [combo._replace(order=order) for order, combo in enumerate(combos, 1)]


def check_count_per_keys(added: Sequence[Combo], count_at: Callable[[Keys], int]) -> None:
    for keys, count in Counter(combo.keys for combo in added).items():
        if count + count_at(keys) > MAX_ON_SAME_KEYS:
            written = excerpt(" ".join(keys))
            raise InvalidRequest("too_many_on_keys", most=MAX_ON_SAME_KEYS, keys=written)


def _means_the_same(one: Combo, other: Combo) -> bool:
    return one.text == other.text and _is_same_json(one.args or "null", other.args or "null")


def _is_same_json(one: str, other: str) -> bool:
    """Compares punctuation first, so that a short value never makes us parse a long one."""
    return one == other or (
        all(one.count(mark) == other.count(mark) for mark in ",[{")
        and _parsed(one) == _parsed(other)
    )


def _parsed(text: str) -> object:
    """Wraps each number, because Python takes `true` to equal 1."""
    return json.loads(text, parse_int=lambda n: (int(n),), parse_float=lambda n: (float(n),))


def _as_json(args: object) -> str:
    try:
        return json.dumps(args, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except ValueError:
        raise InvalidRequest("args_not_json", "args") from None
