"""All that a data file holds, as the objects that a store keeps."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from service.combos.keymap import Combo
from service.errors import Refusal
from service.store import records
from service.store.data_file import Key, StoredRow, damaged, too_new
from service.store.protocols import DictionaryEntry, SavedBoard, Share

MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


@dataclass
class Contents:
    """Most items are known by their owner and their id or name, and a share by its digest."""

    boards: dict[tuple[str, str], SavedBoard] = field(default_factory=dict)
    shares: dict[str, Share] = field(default_factory=dict)
    keymaps: dict[tuple[str, str], list[Combo]] = field(default_factory=dict)
    dictionaries: dict[tuple[str, str], tuple[DictionaryEntry, bytes]] = field(default_factory=dict)
    expired: list[Key] = field(default_factory=list)  # These rows are not among the others.


def contents_of(rows: Iterable[StoredRow], path: Path, now: datetime) -> Contents:
    """Refuses the whole file if any row can't be read, since to go on would lose that row."""
    contents = Contents()
    try:
        for row in rows:
            _add(row, contents, now)
    except Refusal as refusal:
        is_newer = refusal.cause["reason"] in ("record_too_new", "language_too_new")
        raise (too_new if is_newer else damaged)(path) from None
    except MALFORMED:
        raise damaged(path) from None
    for digest, share in list(contents.shares.items()):
        board = contents.boards.get((share.owner, share.board_id))
        if not board or share.expiry(board) <= now:
            del contents.shares[digest]
            contents.expired.append(("shares", share.owner, digest))
    return contents


def _add(row: StoredRow, contents: Contents, now: datetime) -> None:
    kind, owner, name, data, words = row
    record = records.decode(data)
    if kind == "boards":
        if (saved := records.load_board(record)).expires_at > now:
            contents.boards[owner, name] = saved
        else:
            contents.expired.append((kind, owner, name))
    elif kind == "shares":
        contents.shares[name] = records.load_share(record)
    elif kind == "combos":
        combo = records.load_combo(record)
        contents.keymaps.setdefault((owner, combo.keymap), []).append(combo)
    elif kind == "dictionaries" and words:
        contents.dictionaries[owner, name] = records.load_dictionary(record), words
    else:
        raise ValueError(kind)
