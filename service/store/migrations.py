"""Brings records of formats 1 to 3 up to date. No other module knows those formats.

They differ from each other only in the fields that they may have, and leave out most fields that
are empty. A store writes the result back, so a migration runs once for each item.
"""

from collections.abc import Iterator, Sequence
from itertools import repeat

from service.store.records import VERSION, Record, decode

_ALPHABET = ["ABCDEFGHIJKLMNÑOPQRSTUVWXYZ", [], [], False]
_EMPTY_BOARD: Record = {
    **dict.fromkeys(("title", "message", "common_dictionary", "scoring")),
    **dict.fromkeys(("family_friendly", "conjuncts", "digits"), False),
    "alphabet": _ALPHABET,
    "also": {},
    "clues": {},
}
_EMPTY_COMBO: Record = {"when": None, "args": None, "unbind": False, "order": 0, "unusable": None}
_RULES = (
    *("mode", "directions", "min_length", "dictionary"),
    *("common_dictionary", "family_friendly", "scoring"),
)


def is_old(record: Record) -> bool:
    return bool(record["version"] < VERSION)


def migrate_board(old: Record) -> Record:
    board = {**_EMPTY_BOARD, **old}
    also, clues = board.pop("also"), board.pop("clues")
    board["rules"] = {name: board.pop(name) for name in _RULES}
    board["words"] = [
        [text, word, path, direction, also.get(word, []), clues.get(word)]
        for text, word, path, direction in board["words"]
    ]
    return board


def migrate_share(old: Record, board: Record | None) -> Record:
    """A share with no lifetime of its own was given its board's expiry."""
    share = {"list": None, "answers_at": None, "opens_at": None, "hints": "none", **old}
    expiry = share.pop("expires_at")
    return share | {"ends_at": None if board and board["expires_at"] == expiry else expiry}


def migrate_dictionary(old: Record) -> Record:
    return {"language": "en", "alphabet": _ALPHABET, "encoding": None, "columns": [], **old}


def migrate_keymap(combos: Sequence[Record], log: Sequence[bytes], revision: bytes) -> list[Record]:
    """Returns the live combos, given all that Redis has for a keymap.

    When a replacement gave a plain combo the condition `true`, or took it away, release 1.1 wrote
    the combo to a new field and left its old record behind. That record then outlived the combo's
    deletion. A later record, or the log of the last 100 small changes, shows which those are.
    """
    combos = [{**_EMPTY_COMBO, **combo} for combo in combos]
    latest, deleted = _read_log(log, revision)
    for combo in combos:
        if combo["order"] >= latest.setdefault(combo["id"], combo)["order"]:
            latest[combo["id"]] = combo
    return [
        {name: value for name, value in combo.items() if name != "repeat"}
        for combo in combos
        if combo["id"] not in deleted
        and _has_own_field(combo) == _has_own_field(latest[combo["id"]])
    ]


def _has_own_field(combo: Record) -> bool:
    """Such a combo's field was named by its keys and id, and a plain one's by its keys alone."""
    return any(map(combo.get, ("when", "unbind", "repeat")))


def _read_log(log: Sequence[bytes], revision: bytes) -> tuple[dict[str, Record], set[str]]:
    """Returns each combo as it was last logged, and the ids that are surely deleted.

    Large changes were not logged, and one of them may have written a deleted id again. So a
    deletion counts only if the log has no gap after it.
    """
    latest: dict[str, Record] = {}
    deleted: set[str] = set()
    reached = None
    for entry in log:
        parent, child, data = entry.split(b" ", 2)
        if parent != reached:
            deleted.clear()
        change = decode(data)
        put = dict(_combos_put_by(change))
        latest |= put
        deleted = deleted.difference(put).union(change.get("remove_ids", ()))
        reached = child
    return latest, deleted if reached == revision else set()


def _combos_put_by(change: Record) -> Iterator[tuple[str, Record]]:
    extras = change.get("extras") or repeat({})
    for (combo_id, _, _), fields in zip(change["put"], extras, strict=False):
        yield combo_id, {**_EMPTY_COMBO, **fields}
