"""What the service asks of a store.

Boards, keymaps and dictionaries are looked up by owner, so no owner can see another's. A share is
looked up by its token's digest alone, because a player has no API key. Only boards and shares
expire.

Each item is saved whole or not at all. Any call may raise `StoreUnavailable`, and a `put` or an
`edit` may raise `StoreFull`.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple, Protocol

from service.combos.keymap import Keymap, Plan
from service.solver.boards.board import Board, Listing
from service.solver.play.hints import HintLevel
from service.solver.words.alphabet import CLASSIC, Alphabet

StoreName = Literal["memory", "redis"]
ItemKind = Literal["boards", "shares", "combos", "dictionaries"]


class Clock:
    """Gives the time from which expiries are set. Tests can move it.

    The memory store also expires things by it. Redis is given a lifetime, and keeps its own time.
    """

    def now(self) -> datetime:
        return datetime.now(UTC)


class SavedBoard(NamedTuple):
    id: str
    board: Board
    created_at: datetime
    expires_at: datetime


class Share(NamedTuple):
    owner: str
    board_id: str
    ends_at: datetime | None  # It ends with its board, or at this time if that is sooner.
    listing: Listing | None = None  # With None, players see a puzzle's clues if it has any.
    answers_at: datetime | None = None
    opens_at: datetime | None = None
    hints: HintLevel = "none"

    def expiry(self, board: SavedBoard) -> datetime:
        return min(self.ends_at or board.expires_at, board.expires_at)


class DictionaryEntry(NamedTuple):
    name: str
    digest: str  # It is a hash of the words, so a cached index can never be stale.
    word_count: int
    skipped_count: int
    skipped: list[str]
    language: str = "en"
    alphabet: Alphabet = CLASSIC
    encoding: str | None = None
    # Each column of its file has a number, a heading and a role.
    columns: Sequence[tuple[int, str | None, Literal["word"] | None]] = ()

    @property
    def is_built_in(self) -> bool:
        """A built-in dictionary has an empty digest, because its words can't change."""
        return not self.digest


class Amount(NamedTuple):
    items: int = 0
    size: int = 0  # These are the bytes that they count for in a quota.


class Durability(NamedTuple):
    """Whether an acknowledged write would outlive a crash, or None if that can't be known."""

    is_durable: bool | None
    description: str  # The start-up log has this.


class BoardStore(Protocol):
    async def put(self, owner: str, saved: SavedBoard) -> None: ...

    async def get(self, owner: str, board_id: str) -> SavedBoard | None: ...

    async def delete(self, owner: str, board_id: str) -> bool:
        """Deletes the board and its shares. Returns whether it was there."""

    async def change(
        self, owner: str, board_id: str, change: Callable[[SavedBoard], SavedBoard]
    ) -> SavedBoard | None:
        """Replaces the board, if it is there. Its shares follow its new expiry."""

    async def entries(self, owner: str, ranges: Sequence[tuple[str, str]], most: int) -> list[str]:
        """Gives the last `most` entries between each pair of bounds. See `listing.py`."""


class ShareStore(Protocol):
    """A share is known by the digest of its token."""

    async def put(self, digest: str, share: Share, board: SavedBoard, most: int) -> bool:
        """Returns False if the board already has `most` shares."""

    async def of_board(self, owner: str, board_id: str) -> dict[str, Share]: ...

    async def get(self, digest: str) -> Share | None: ...

    async def delete(self, digest: str, share: Share) -> None: ...


class KeymapStore(Protocol):
    async def get(self, owner: str, name: str) -> Keymap:
        """Returns the keymap, which must not be changed. An unknown one is empty."""

    async def names(self, owner: str) -> Collection[str]:
        """Returns the names of the owner's keymaps. One of them may turn out to be empty."""

    async def edit(self, owner: str, name: str, plan: Plan) -> Keymap:
        """Makes the change that `plan` asks for. It plans again if someone else wrote first."""


class DictionaryStore(Protocol):
    async def put(self, owner: str, entry: DictionaryEntry, packed_words: bytes) -> bool:
        """Returns whether the name is new."""

    async def get(self, owner: str, name: str) -> DictionaryEntry | None: ...

    async def get_words(self, owner: str, name: str) -> tuple[DictionaryEntry, bytes] | None: ...

    async def entries(self, owner: str) -> list[DictionaryEntry]: ...

    async def delete(self, owner: str, name: str) -> bool:
        """Returns whether it was there."""


class Store(Protocol):
    name: StoreName
    clock: Clock
    boards: BoardStore
    shares: ShareStore
    keymaps: KeymapStore
    dictionaries: DictionaryStore
    max_bytes: int | None  # One owner may store this much.

    async def usage(self, owner: str) -> dict[ItemKind, Amount]: ...

    async def durability(self) -> Durability: ...

    async def sweep(self) -> None:
        """Removes what has expired and puts writes on disk, unless those happen by themselves."""

    async def check(self) -> None:
        """Raises `StoreUnavailable` if writes would fail."""

    async def close(self) -> None:
        """Lets go of any connections."""
