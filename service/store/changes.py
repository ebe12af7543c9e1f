"""Changes keymaps without holding up the event loop.

A small change is made in place. For a large one a thread builds a new keymap, and the old one stays
whole for its readers. The caller must see that nothing else changes the keymap meanwhile.
"""

from collections.abc import Awaitable, Callable
from itertools import accumulate, chain
from typing import Protocol, TypeVar

from service.combos.keymap import Change, Keymap, Plan

Result = TypeVar("Result")

# Work is counted in strokes, each of which takes about 2 µs.
_COMBO_WORK = 5
_SMALL_WORK = 10_000
# Rebuilding costs in proportion to the whole keymap. This keeps it within 16 times the change.
_KEYMAP_BYTES_PER_WORK = 2000
_FEW_COMBOS = 10_000


class Threads(Protocol):
    """The scheduler lends its threads to the store."""

    def load(self, work: Callable[[], Result]) -> Awaitable[Result]: ...

    def build(self, work: Callable[[], Result]) -> Awaitable[Result]: ...


class Edit:
    """A change to a keymap that has been planned, and not yet made."""

    def __init__(self, keymap: Keymap, change: Change, threads: Threads) -> None:
        self.keymap, self.change, self._threads = keymap, change, threads
        most = max(_SMALL_WORK, keymap.size // _KEYMAP_BYTES_PER_WORK)
        works = (_COMBO_WORK + len(combo.keys) for combo in chain(change.put, change.remove))
        self._is_large = any(work > most for work in accumulate(works))

    @classmethod
    async def planned(cls, plan: Plan, keymap: Keymap, threads: Threads) -> "Edit":
        """A plan may read the whole keymap, so for a large one it runs on a thread."""
        is_large = len(keymap) > _FEW_COMBOS
        change = await threads.build(lambda: plan(keymap)) if is_large else plan(keymap)
        return cls(keymap, change, threads)

    async def compute(self, function: Callable[[Keymap, Change], Result]) -> Result:
        """Calls a function whose time is linear in the change: on a thread, if that is large."""
        if self._is_large:
            return await self._threads.build(lambda: function(self.keymap, self.change))
        return function(self.keymap, self.change)

    async def apply(self) -> Keymap:
        if self._is_large:
            return await self.compute(Keymap.rebuilt_with)
        self.keymap.apply(self.change)
        return self.keymap
