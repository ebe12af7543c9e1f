"""Turns a file's entries into combos. An entry that can't be understood is kept as unusable."""

import json
from collections.abc import Sequence
from contextlib import suppress

from service.combos.conditions import MAX_LENGTH, unread_condition
from service.combos.keymap import Combo, Unusable
from service.combos.notations import KeyReader
from service.combos.registration import in_file_order, new_combo, new_id, read_fields
from service.errors import Cause, InvalidRequest
from service.limits import Limits
from service.reading.keybindings import Keybinding, in_entry
from service.solver.budget import Budget

_MAX_UNUSABLE = 1000


def combos_of(
    entries: Sequence[Keybinding], keymap: str, reader: KeyReader, limits: Limits, budget: Budget
) -> list[Combo]:
    """A file is still refused if no entry is usable, or if one is past the limits of a combo."""
    reader = reader._replace(commas_part_strokes=False)  # VS Code parts them only at spaces.

    def unusable(entry: Keybinding, cause: Cause) -> Combo:
        keys, text, when, args, unbind = entry.written
        source = json.dumps(entry.source, ensure_ascii=False)
        faults.append(in_entry(cause, entry.number, text))
        try:
            fields = read_fields({"text": text, "args": args}, reader, limits, budget)
        except InvalidRequest as error:
            raise in_entry(error.cause, entry.number, text) from None
        if len(faults) > _MAX_UNUSABLE or len(source) > MAX_LENGTH + limits.max_combo_text:
            raise faults[-1]
        with suppress(InvalidRequest):
            fields |= read_fields({"keys": keys}, reader, limits, budget)
        return Combo(new_id(keymap), (), "", keymap)._replace(
            **fields,
            when=unread_condition(when) if when else None,
            unbind=unbind,
            unusable=Unusable(cause, source),
        )

    def combo(entry: Keybinding) -> Combo:
        if entry.fault:
            return unusable(entry, entry.fault)
        try:
            return new_combo(entry.written, keymap, reader, limits, budget)
        except InvalidRequest as error:
            return unusable(entry, error.cause)

    faults: list[Exception] = []
    combos = list(map(combo, entries))
    if faults and len(faults) == len(combos):
        raise faults[0]
    return in_file_order(combos)
