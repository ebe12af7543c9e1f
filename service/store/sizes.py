"""About the bytes that each stored thing takes in memory. Both stores' caps count in these."""

from sys import getsizeof

from service.errors import StoreFull
from service.solver.combos.keymap import Keymap
from service.store.protocol import DictionaryEntry, SavedBoard

# Measured: what each thing takes besides the parts that are counted one by one.
KEYMAP_BYTES = 1500
SHARE_BYTES = 400
_BOARD_BYTES = 700
_HIDDEN_WORD_BYTES = 250
_DICTIONARY_BYTES = 700


def board_size(saved: SavedBoard) -> int:
    tiles = saved.board.grid.tiles
    size = _BOARD_BYTES + 8 * len(tiles) + sum(getsizeof(t) for t in set(tiles) if len(t) > 1)
    size += getsizeof(saved.board.title) + 40 * len(
        saved.board.message.text if saved.board.message else ""
    )
    if scoring := saved.board.rules.scoring:
        size += 40 * len(scoring.by_length or ()) + 170 * len(scoring.letter_values or ())
    for hidden in saved.board.words:
        size += (
            _HIDDEN_WORD_BYTES
            + sum(map(getsizeof, (hidden.text, hidden.clue, *hidden.also)))
            + 36 * len(hidden.path)
        )
    return size


def keymap_size(keymap: Keymap) -> int:
    return KEYMAP_BYTES + keymap.size if keymap else 0


def dictionary_size(entry: DictionaryEntry, packed_words: bytes) -> int:
    return _DICTIONARY_BYTES + len(packed_words) + sum(map(getsizeof, entry.skipped))


def share_full() -> StoreFull:
    return StoreFull(
        "Your share of the store is full. Delete boards, combos or dictionaries, or wait for "
        "boards to expire. Its size is the setting LETTER_SOUP_MAX_BYTES_PER_NAME."
    )
