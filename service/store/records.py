"""The stored form of boards, combos and dictionaries: JSON objects with a format version.

Every later release must read what this one writes. Version 2 only adds fields, and a record that
has none of them is written as version 1, which replicas of release 1.0 can still read.
"""

import json
from collections.abc import Mapping
from dataclasses import astuple
from datetime import datetime
from typing import Any

from service.errors import StoreUnavailable
from service.languages import DICE_SETS, FIRST_LANGUAGES, LANGUAGES
from service.solver.boards.board import Board, HiddenWord, Message, Rules
from service.solver.boards.grid import Grid
from service.solver.combos.keymap import Change, Combo
from service.solver.words.alphabet import CLASSIC, Alphabet
from service.solver.words.scoring import Scoring
from service.store.protocol import DictionaryEntry, SavedBoard, Share

VERSION = 2


def dump_board(saved: SavedBoard) -> bytes:
    board = saved.board
    return _dumps(
        {
            "also": {w.word: w.also for w in board.words if w.also},
            "clues": {w.word: w.clue for w in board.words if w.clue},
            "title": board.title,
            "message": board.message,
            "alphabet": _dump_alphabet(board.alphabet, board.language),
            "common_dictionary": board.rules.common_dictionary,
            "scoring": board.rules.scoring,
            "family_friendly": board.rules.family_friendly,
        },
        id=saved.id,
        kind=board.kind,
        width=board.grid.width,
        tiles=" ".join(board.grid.tiles),
        language=board.language,
        dice=board.dice.name if board.dice else None,
        seed=board.seed,
        mode=board.rules.mode,
        directions=board.rules.directions,
        min_length=board.rules.min_length,
        dictionary=board.rules.dictionary,
        words=[[word.text, word.word, word.path, word.direction] for word in board.words],
        created_at=saved.created_at.isoformat(),
        expires_at=saved.expires_at.isoformat(),
    )


def load_board(data: bytes) -> SavedBoard:
    record = _loads(data)
    tiles = tuple(record["tiles"].split(" "))
    board = Board(
        record["kind"],
        Grid(len(tiles) // record["width"], record["width"], tiles),
        Rules(
            record["mode"],
            tuple(record["directions"]),
            record["min_length"],
            record["dictionary"],
            record.get("common_dictionary"),
            record.get("family_friendly", False),
            _load_scoring(record.get("scoring")),
        ),
        record["language"],
        DICE_SETS[record["dice"]] if record["dice"] else None,
        record["seed"],
        tuple(
            HiddenWord(
                text,
                word,
                tuple(path),
                way,
                tuple(record.get("also", {}).get(word, ())),
                record.get("clues", {}).get(word),
            )
            for text, word, path, way in record["words"]
        ),
        _load_alphabet(record),
        record.get("title"),
        Message(message[0], tuple(message[1])) if (message := record.get("message")) else None,
    )
    created_at, expires_at = (
        datetime.fromisoformat(record[f]) for f in ("created_at", "expires_at")
    )
    return SavedBoard(record["id"], board, created_at, expires_at)


def dump_combo(combo: Combo) -> bytes:
    return _dumps({}, id=combo.id, keys=combo.keys, text=combo.text)


def load_combo(data: bytes, keymap: str) -> Combo:
    record = _loads(data)
    return Combo(record["id"], tuple(record["keys"]), record["text"], keymap)


def dump_change(change: Change) -> bytes:
    return _dumps({}, put=[[c.id, c.keys, c.text] for c in change.put], remove=change.remove)


def load_change(data: bytes, keymap: str) -> Change:
    record = _loads(data)
    put = [Combo(combo_id, tuple(keys), text, keymap) for combo_id, keys, text in record["put"]]
    return Change(put, [tuple(keys) for keys in record["remove"]])


def dump_dictionary(entry: DictionaryEntry) -> bytes:
    return _dumps(
        {
            "alphabet": _dump_alphabet(entry.alphabet, entry.language),
            "language": entry.language != "en" and entry.language,
        },
        name=entry.name,
        digest=entry.digest,
        word_count=entry.word_count,
        skipped_count=entry.skipped_count,
        skipped=entry.skipped,
    )


def load_dictionary(data: bytes) -> DictionaryEntry:
    record = _loads(data)
    return DictionaryEntry(
        record["name"],
        record["digest"],
        record["word_count"],
        record["skipped_count"],
        record["skipped"],
        record.get("language", "en"),
        _load_alphabet(record),
    )


def dump_share(share: Share) -> bytes:
    return _dumps(
        {"owner": share.owner}, board=share.board_id, expires_at=share.expires_at.isoformat()
    )


def load_share(data: bytes) -> Share:
    record = _loads(data)
    return Share(record["owner"], record["board"], datetime.fromisoformat(record["expires_at"]))


def _load_scoring(stored: Any) -> Scoring | None:
    if stored is None:
        return None
    by_length, values, keep_shared = stored
    letter_values = None if values is None else tuple(map(tuple, values))
    return Scoring(by_length and tuple(by_length), letter_values, keep_shared)


def _dump_alphabet(alphabet: Alphabet, language: str) -> object:
    """Whole, so that what is stored keeps its spelling whatever becomes of its language's."""
    return None if alphabet == CLASSIC and language in FIRST_LANGUAGES else astuple(alphabet)


def _load_alphabet(record: Mapping[str, Any]) -> Alphabet:
    if "alphabet" not in record:
        return CLASSIC
    letters, capitals, folds, exact = record["alphabet"]
    return Alphabet(letters, tuple(map(tuple, capitals)), tuple(map(tuple, folds)), exact)


def _dumps(added: Mapping[str, object], **fields: object) -> bytes:
    added = {name: value for name, value in added.items() if value}
    record = {"version": VERSION if added else 1, **fields, **added}
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()


def _loads(data: bytes) -> dict[str, Any]:
    try:
        record: dict[str, Any] = json.loads(data)
        version = record["version"]
    except (ValueError, TypeError, KeyError):
        raise StoreUnavailable("A stored record is damaged. Restore it, or delete it.") from None
    if version not in range(1, VERSION + 1):
        raise StoreUnavailable(
            f"A record has format version {version}, and this release reads up to {VERSION}. "
            "Upgrade this replica."
        )
    if record.get("language", "en") not in LANGUAGES:
        raise StoreUnavailable(f"This replica lacks the language {record['language']}. Upgrade it.")
    return record
