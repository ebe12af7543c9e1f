"""What the service asks of a store. Everything belongs to an owner, who alone can see it."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal, NamedTuple, Protocol

from service.solver.boards.board import Board
from service.solver.combos.keymap import Change, Keymap
from service.solver.words.alphabet import CLASSIC, Alphabet

StoreName = Literal["memory", "redis"]


class SavedBoard(NamedTuple):
    id: str
    board: Board
    created_at: datetime
    expires_at: datetime


class Share(NamedTuple):
    owner: str
    board_id: str
    expires_at: datetime  # No later than the board does.


class DictionaryEntry(NamedTuple):
    name: str
    digest: str  # Of the words, so that a cached index can never be stale.
    word_count: int
    skipped_count: int
    skipped: list[str]
    language: str = "en"
    alphabet: Alphabet = CLASSIC


class Store(Protocol):
    """Each write is atomic. Any call may raise `StoreUnavailable`, and a write `StoreFull`."""

    name: StoreName

    async def check(self) -> None: ...

    async def close(self) -> None: ...

    async def put_board(self, owner: str, saved: SavedBoard) -> None: ...

    async def get_board(self, owner: str, board_id: str) -> SavedBoard | None: ...

    async def delete_board(self, owner: str, board_id: str) -> bool:
        """Returns whether it was there."""

    async def put_share(self, digest: str, share: Share, most: int) -> bool:
        """Returns False if the board has `most` already. Deleting the board deletes them."""

    async def get_share(self, digest: str) -> Share | None: ...

    async def delete_share(self, digest: str, share: Share) -> None: ...

    async def get_keymap(self, owner: str, name: str) -> Keymap:
        """The keymap as it is now, not to be changed. An unknown one is empty."""

    async def list_keymaps(self, owner: str) -> dict[str, int]:
        """The number of combos in each that has any."""

    async def edit_keymap(self, owner: str, name: str, plan: Callable[[Keymap], Change]) -> Keymap:
        """Applies the change that `plan` works out from the current keymap, and returns the result.

        `plan` is called again if someone else got there first.
        """

    async def put_dictionary(self, owner: str, entry: DictionaryEntry, packed_words: bytes) -> bool:
        """Returns whether the name is new."""

    async def get_dictionary(self, owner: str, name: str) -> DictionaryEntry | None: ...

    async def get_words(self, owner: str, name: str) -> tuple[DictionaryEntry, bytes] | None: ...

    async def list_dictionaries(self, owner: str) -> list[DictionaryEntry]: ...

    async def delete_dictionary(self, owner: str, name: str) -> bool:
        """Returns whether it was there."""
