"""The stored form of boards, shares, combos and dictionaries: JSON objects with a format version.

Every later release must read what this one writes. So when a released record would no longer load
as it is, or a released replica would misread a new one, raise `VERSION` and add a migration.
"""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pydantic_core import to_json

from service.combos.conditions import parse_condition, unread_condition
from service.combos.keymap import Combo, Unusable, keymap_of
from service.errors import StoreUnavailable
from service.languages import DICE_SETS, LANGUAGES
from service.solver.boards.board import Board, HiddenWord, Message
from service.solver.boards.grid import Grid
from service.solver.boards.rules import Premium, Rules
from service.solver.words.alphabet import Alphabet
from service.solver.words.scoring import Scoring
from service.store.protocols import DictionaryEntry, SavedBoard, Share

VERSION = 4

Record = Mapping[str, Any]


def encode(record: Record) -> bytes:
    return to_json({**record, "version": VERSION})


def decode(data: bytes) -> Record:
    """The record may be of an older version, which `migrations` brings up to date."""
    try:
        record: Record = json.loads(data)
        version = record["version"]
    except (ValueError, TypeError, KeyError):
        raise StoreUnavailable("record_damaged") from None
    if version not in range(1, VERSION + 1):
        raise StoreUnavailable("record_too_new", version=version, most=VERSION)
    if record.get("language", "en") not in LANGUAGES:
        raise StoreUnavailable("language_too_new", language=record["language"])
    return record


def dump_board(saved: SavedBoard) -> bytes:
    board = saved.board
    return encode(
        {
            "id": saved.id,
            "kind": board.kind,
            "width": board.grid.width,
            "tiles": " ".join(board.grid.tiles),
            "rules": board.rules._asdict(),
            "language": board.language,
            "dice": board.dice.name if board.dice else None,
            "seed": board.seed,
            "words": board.words,
            # With its own alphabet, a record keeps its spelling even if its language's changes.
            "alphabet": _dump_alphabet(board.alphabet),
            "title": board.title,
            "message": board.message,
            "conjuncts": board.has_conjuncts,
            "digits": board.has_digits,
            "created_at": saved.created_at.isoformat(),
            "expires_at": saved.expires_at.isoformat(),
        }
    )


def load_board(record: Record) -> SavedBoard:
    tiles = tuple(record["tiles"].split(" "))
    rules = Rules(**{name: _frozen(value) for name, value in record["rules"].items()})
    board = Board(
        record["kind"],
        Grid(len(tiles) // record["width"], record["width"], tiles),
        rules._replace(
            scoring=rules.scoring and Scoring(*rules.scoring),
            premiums=tuple(Premium(*premium) for premium in rules.premiums),
        ),
        record["language"],
        DICE_SETS[record["dice"]] if record["dice"] else None,
        record["seed"],
        tuple(HiddenWord(*word) for word in _frozen(record["words"])),
        Alphabet(*_frozen(record["alphabet"])),
        record["title"],
        record["message"] and Message(*_frozen(record["message"])),
        record["conjuncts"],
        record["digits"],
        LANGUAGES[record["language"]].letters,
    )
    times = (datetime.fromisoformat(record[name]) for name in ("created_at", "expires_at"))
    return SavedBoard(record["id"], board, *times)


def dump_share(share: Share) -> bytes:
    return encode(
        {
            "owner": share.owner,
            "board": share.board_id,
            "ends_at": share.ends_at and share.ends_at.isoformat(),
            "list": share.listing,
            "answers_at": share.answers_at and share.answers_at.isoformat(),
            "opens_at": share.opens_at and share.opens_at.isoformat(),
            "hints": share.hints,
        }
    )


def load_share(record: Record) -> Share:
    return Share(
        record["owner"],
        record["board"],
        record["ends_at"] and datetime.fromisoformat(record["ends_at"]),
        record["list"],
        record["answers_at"] and datetime.fromisoformat(record["answers_at"]),
        record["opens_at"] and datetime.fromisoformat(record["opens_at"]),
        record["hints"],
    )


def dump_combo(combo: Combo) -> bytes:
    return encode(
        {
            "id": combo.id,
            "keys": combo.keys,
            "text": combo.text,
            "when": combo.when and combo.when.text,
            "args": combo.args,
            "unbind": combo.unbind,
            "order": combo.order,
            "unusable": combo.unusable,
        }
    )


def load_combo(record: Record) -> Combo:
    unusable = record["unusable"] and Unusable(*record["unusable"])
    condition = unread_condition if unusable else parse_condition
    return Combo(
        record["id"],
        tuple(record["keys"]),
        record["text"],
        keymap_of(record["id"]),
        condition(record["when"]) if record["when"] else None,
        record["args"],
        record["unbind"],
        record["order"],
        unusable,
    )


def dump_dictionary(entry: DictionaryEntry) -> bytes:
    return encode(entry._asdict() | {"alphabet": _dump_alphabet(entry.alphabet)})


def load_dictionary(record: Record) -> DictionaryEntry:
    entry = DictionaryEntry(*(record[name] for name in DictionaryEntry._fields))
    return entry._replace(alphabet=Alphabet(*_frozen(record["alphabet"])))


def _dump_alphabet(alphabet: Alphabet) -> object:
    return alphabet.letters, alphabet.capitals, alphabet.folds, alphabet.exact


def _frozen(value: Any) -> Any:
    """Turns JSON's lists back into tuples."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
