"""The spec's example of each operation's answer.

A test sends the examples of the requests in this order, and compares the answers.
"""

from service import __version__
from service.schemas.board_lists import ListedBoard
from service.schemas.fields import EXAMPLE_BOARD, EXAMPLE_COMBO, EXAMPLE_TOKEN
from service.schemas.shares import SharedBoard


def _path(*cells: tuple[int, int]) -> list[dict[str, int]]:
    return [{"row": row, "col": col} for row, col in cells]


_BOARD_ID = {"id": EXAMPLE_BOARD}
_COMBO_ID = {"id": EXAMPLE_COMBO}
_DICE = {
    **_BOARD_ID,
    "kind": "dice",
    "height": 4,
    "width": 4,
    "rows": [
        ["E", "G", "L", "A"],
        ["E", "T", "E", "H"],
        ["N", "F", "T", "Y"],
        ["T", "R", "L", "O"],
    ],
    "language": "en",
    "exact_letters": False,
    "right_to_left": False,
    "dice": "en-4x4",
    "seed": 7,
    "mode": "adjacency",
    "directions": ["N", "NE", "E", "SE", "S", "SW", "W", "NW"],
    "min_length": None,
    "dictionary": None,
    "common_dictionary": None,
    "family_friendly": False,
    "words": [],
    "scoring": None,
    **{name: [] for name in ("premiums", "required_words", "bonus_words", "banned_words")},
    "title": None,
    "message": None,
    "created_at": "2027-01-01T09:00:00Z",
    "expires_at": "2027-01-02T09:00:00Z",
}
_SOUP = _DICE | {
    "kind": "soup",
    "height": 2,
    "rows": [list("GATO"), list("NIÑO")],
    "dice": None,
    "seed": None,
    "mode": "horizontal",
    "directions": ["E"],
}
_PUZZLE = _SOUP | {
    "kind": "puzzle",
    "height": 1,
    "width": 5,
    "rows": [list("RATON")],
    "language": "es",
    "seed": 1,
    "mode": "line",
    "words": [
        {
            "text": "ratón",
            "word": "RATON",
            "path": _path(*((0, col) for col in range(5))),
            "also": [],
            "clue": None,
        }
    ],
}
_FEET = {
    "word": "FEET",
    "length": 4,
    "mode": "adjacency",
    "dictionary": None,
    "found": True,
    "reason": None,
    "detail": "FEET can be traced through adjacent cells.",
    "points": 1,
    "matches": [{"path": _path((2, 1), (1, 0), (0, 0), (1, 1)), "direction": None}],
    "complete": False,
    "listed_at": None,
    "common": None,
    "bonus": False,
}
_SOLVED = {
    "mode": "adjacency",
    "dictionary": "en",
    "word_count": 98,
    "common_count": 36,
    "total_points": 117,
    "words": [
        {
            "word": "FLOTEL",
            "points": 3,
            "path": _path((2, 1), (3, 2), (3, 3), (2, 2), (1, 2), (0, 2)),
            "common": False,
        }
    ],
    "missing": [],
}
_SHARE_ID = "c41d7e02b96a5f38"
_NONE = {"count": 0, "bytes": 0}
_TOKEN = {"token": EXAMPLE_TOKEN}
_PLAIN: dict[str, object] = {
    "when": None,
    "args": None,
    "unbind": False,
    "label": None,
    "unknown_keys": [],
    "etag": '"5d41402abc4b2a76"',
    "unusable": None,
}
_SAVE = {**_COMBO_ID, **_PLAIN, "keys": ["Ctrl+S"], "text": "save", "keymap": "default"}
_CHORD = {"id": "0a6f7c3e91b2d854.editor", "keys": ["Ctrl+K", "Ctrl+C"], "keymap": "editor"}
_COMMENT = _CHORD | _PLAIN | {"text": "comment"}
_OWN = {
    "language": "en",
    "exact_letters": False,
    "built_in": False,
    "columns": [],
    "encoding": "utf-8",
}
_PETS = {"name": "pets", **_OWN, "word_count": 3, "skipped_count": 1, "skipped": ["r2d2"]}

ANSWERS: dict[str, object] = {
    "get_health": {
        "status": "ok",
        "version": __version__,
        "store": "memory",
        "kernel": "compiled",
        "durable": False,
    },
    "get_usage": {
        **dict.fromkeys(("boards", "shares", "combos", "dictionaries"), _NONE),
        "bytes": 0,
        "max_bytes": 268435456,
    },
    "list_languages": {
        "languages": [
            {
                "code": "en",
                "name": "English",
                "letters": list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
                "word_count": 254236,
                "has_common_words": True,
                "has_offensive_words": True,
            }
        ]
    },
    "list_dice": {
        "sets": [
            {
                "name": "en-4x4",
                "language": "en",
                "size": 4,
                "min_length": 3,
                "description": "The published 4×4 set of 1987.",
                "dice": [list("AAEEGN"), list("ABBJOO")],
            }
        ]
    },
    "import_board": _SOUP | {"skipped": [], "encoding": "utf-8"},
    "import_words": {
        "layout": "table",
        "lists": [
            {"title": None, "words": ["owl"], "clues": ["hoots at night"]}
            | dict.fromkeys(("level", "size", "message"))
        ],
        "skipped": [
            {
                "line": 1,
                "text": "word,clue",
                "reason": "It is a heading.",
                "cause": {"reason": "skipped_heading", "values": {}},
            }
        ],
        "merged": [],
        "lines": [[2]],
        "columns": [
            {"number": 1, "heading": "word", "role": "word"},
            {"number": 2, "heading": "clue", "role": "clue"},
        ],
        "encoding": "utf-8",
    },
    "generate_board": _PUZZLE,
    "create_board": _DICE,
    "get_board": _DICE,
    "search_board": _FEET,
    "solve_board": _SOLVED,
    "score_board": {
        "mode": "adjacency",
        "dictionary": None,
        "players": [
            {
                "name": "red",
                "points": 1,
                "words": [
                    {"word": "FEET", "points": 1, "reason": None},
                    {"word": "ZEBRA", "points": 0, "reason": "not_on_board"},
                ],
            }
        ],
    },
    "draw_board": None,
    "print_sheet": None,
    "print_book": None,
    "create_share": _TOKEN
    | {
        "url": f"http://localhost:8000/play#{_TOKEN['token']}",
        "expires_at": _DICE["expires_at"],
        "id": _SHARE_ID,
    },
    "get_share": {name: _DICE.get(name, []) for name in SharedBoard.__annotations__}
    | {
        "min_length": 3,
        "dictionary": "en",
        "answers_at": "2026-12-01T00:00:00Z",
        "hints": "words",
        "word_counts": [{"length": 3, "count": 46, "common_count": 19}],
    },
    "get_share_answers": _SOLVED,
    "get_share_hint": dict.fromkeys(("starts", "uses", "words"))
    | {"kind": "words", "left": 35, "word": "ALE", "path": _path((0, 3), (0, 2), (1, 2))},
    "search_share": _FEET | {"dictionary": "en", "common": True},
    "list_shares": {
        "shares": [
            {
                "id": _SHARE_ID,
                "list": None,
                "answers_at": "2026-12-01T00:00:00Z",
                "opens_at": None,
                "hints": "words",
                "follows_board": True,
                "expires_at": _DICE["expires_at"],
            }
        ]
    },
    "update_board": _DICE | {"title": "Friday"},
    "list_boards": {
        "boards": [
            {name: (_DICE | {"title": "Friday"})[name] for name in ListedBoard.__annotations__}
        ],
        "next_cursor": None,
    },
    "delete_share": None,
    "delete_board": None,
    "list_dictionaries": {
        "dictionaries": [
            _PETS
            | {
                "name": "en",
                "built_in": True,
                "word_count": 254236,
                "skipped_count": 0,
                "skipped": [],
                "encoding": None,
            }
        ]
    },
    "upload_dictionary": _PETS,
    "get_dictionary": _PETS,
    "download_dictionary": None,
    "delete_dictionary": None,
    "create_combo": _SAVE,
    "get_combo": _SAVE,
    "create_combos": {"combos": [_COMMENT], "prefixes": [], "unknown_keys": []},
    "list_combos": {"combos": [_SAVE], "next_cursor": None},
    "resolve_combo": {
        "keys": ["Ctrl+S"],
        "found": True,
        "combo": _SAVE,
        "next": [],
        "similar": [],
        "truncated": False,
        "unknown_keys": [],
        "inactive": None,
    },
    "scan_keys": {"matches": [{"combo": _COMMENT, "start": 1, "end": 3}], "pending_from": 3},
    "resolve_batch": {"answers": ["save", None]},
    "import_keymap": {
        "name": "user",
        "combo_count": 1,
        "skipped_count": 0,
        "unusable": [],
        "unknown_keys": [],
    },
    "list_keymaps": {"keymaps": [{"name": "default", "combo_count": 1}], "next_cursor": None},
    "export_keymap": None,
    "list_conflicts": {
        "conflicts": [
            {
                "kind": "prefix",
                "keys": ["Ctrl+K"],
                "combos": [
                    _SAVE
                    | {
                        "id": "7d41e9b0c3a6f852.user",
                        "keys": ["Ctrl+K"],
                        "text": "kill",
                        "keymap": "user",
                    },
                    _COMMENT,
                ],
            }
        ],
        "next_cursor": None,
    },
    "update_combo": _SAVE | {"text": "save all"},
    "delete_combo": None,
    "clear_keymap": None,
}
