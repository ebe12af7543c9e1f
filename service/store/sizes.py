"""What each kind of thing counts for in an owner's quota: about the memory that it takes."""

from sys import getsizeof

from service.combos.keymap import Keymap
from service.solver.boards.rules import WORD_LISTS
from service.store.protocols import DictionaryEntry, SavedBoard

# These were measured. They cover what is not counted part by part below.
KEYMAP_BYTES = 1500
SHARE_BYTES = 400
_BOARD_BYTES = 900
_HIDDEN_WORD_BYTES = 250
_DICTIONARY_BYTES = 900


def board_size(saved: SavedBoard) -> int:
    board = saved.board
    tiles, message = board.grid.tiles, board.message.text if board.message else ""
    size = _BOARD_BYTES + 8 * len(tiles) + sum(getsizeof(t) for t in set(tiles) if len(t) > 1)
    size += getsizeof(board.title) + 40 * len(message)
    if scoring := board.rules.scoring:
        size += 40 * (len(scoring.by_length or ()) + len(scoring.times_by_length or ()))
        size += 170 * len(scoring.letter_values or ())
    size += 90 * len(board.rules.premiums)
    size += sum(8 + getsizeof(word) for name in WORD_LISTS for word in getattr(board.rules, name))
    for word in board.words:
        texts = sum(map(getsizeof, (word.text, word.clue, *word.also)))
        size += _HIDDEN_WORD_BYTES + texts + 36 * len(word.path)
    return size


def keymap_size(keymap: Keymap) -> int:
    return KEYMAP_BYTES + keymap.size if keymap else 0


def dictionary_size(entry: DictionaryEntry, packed_words: bytes) -> int:
    texts = [*entry.skipped, *(heading for _, heading, _ in entry.columns)]
    return _DICTIONARY_BYTES + len(packed_words) + sum(map(getsizeof, texts))
