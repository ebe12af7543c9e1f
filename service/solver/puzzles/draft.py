"""A puzzle's grid while it is being filled.

Cells have padded numbers, and a set of cells is an integer with one bit for each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from service.solver.boards.area import Area
from service.solver.boards.grid import Direction, Directions, Grid
from service.solver.boards.padding import members, offsets_of, padded
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.letters import BLOCKED

Letters = Sequence[str]

_MAX_CROSSINGS = 4  # A word may cross more, but such spots all rank the same.
MIN_UNIQUE_LENGTH = 3
# These flags say why a run of letters is watched: it spells a listed word along its axis, or
# against its axis, or it spells a rude word.
_ALONG, _AGAINST, _RUDE = 1, 2, 4
_END = ""
_READS_PER_MATCH = 16  # Checking whether a match is intended costs as much as this many reads.


class Watchlist:
    """A trie of the words that must not appear by accident. It is read backwards along an axis."""

    def __init__(self) -> None:
        self.root: dict[str | None, Any] = {}

    def with_listed(self, words: Iterable[Letters]) -> "Watchlist":
        return self.with_words((w for w in words if len(w) >= MIN_UNIQUE_LENGTH), _ALONG, _AGAINST)

    def with_words(
        self, words: Iterable[Letters], along: int = _RUDE, against: int = _RUDE
    ) -> "Watchlist":
        """Returns a larger watchlist. It copies only the nodes it changes, and reuses the rest."""
        extended = Watchlist()
        extended.root = dict(self.root)
        for word in words:
            for letters, reason in ((word[::-1], along), (word, against)):
                node = extended.root
                for letter in letters:
                    node[letter] = node = dict(node.get(letter, ()))
                node[_END] = node.get(_END, 0) | reason
        return extended


class Draft:
    """Words lie along an *axis*, which is a positive offset. A backward word is given reversed."""

    def __init__(
        self, area: Area, directions: Directions, watchlist: Watchlist, budget: Budget
    ) -> None:
        self.height, self.width = height, width = area.height, area.width
        budget.spend(30 * STEPS_PER_MICROSECOND + len(area.cells) * STEPS_PER_MICROSECOND // 4)
        self._watchlist = watchlist
        self._budget = budget
        stride = self.stride = width + 1
        self._letters: list[str | None] = [None] * ((height + 2) * stride + 1)
        self._set_steps = STEPS_PER_MICROSECOND // 3 + len(self._letters) // 60
        self._free = area.as_set
        self._cells_of: defaultdict[str, int] = defaultdict(int)
        offsets = offsets_of(directions, width)
        self.offset_of = dict(zip(directions, offsets, strict=True))
        self._watched = {
            axis: _RUDE | _ALONG * (axis in offsets) | _AGAINST * (-axis in offsets)
            for axis in (1, stride - 1, stride, stride + 1)
        }
        # A link joins two successive cells of a word. Each link belongs to one word at most, so
        # that no word is hidden inside another.
        self._linked = dict.fromkeys(self._watched, 0)
        self._link_owner: dict[tuple[int, int], int] = {}
        self._next_in_text: dict[int, int] = {}

    def last_cells(self, letters: Letters, axis: int) -> list[int]:
        """Returns the cells where the word could end. Set n has those where it crosses n words."""
        self._budget.spend(len(letters) * 3 * self._set_steps)
        # `~` would make a negative number, with which each `&` takes several times as long.
        free, unlinked = self._free, self._linked[axis] ^ (1 << len(self._letters)) - 1
        if len(letters) == 1:
            return [free]
        at_least = [free | self._cells_of[letters[0]], self._cells_of[letters[0]]]
        for letter in letters[1:]:
            same = self._cells_of[letter]
            fitting = free | same
            one_fewer = 0
            for crossings, cells in enumerate(at_least):
                cells = (cells & unlinked) << axis
                at_least[crossings] = cells & fitting | one_fewer
                one_fewer = cells & same
            if not at_least[0]:
                return []
            if one_fewer and len(at_least) <= _MAX_CROSSINGS:
                at_least.append(one_fewer)
        return [cells & ~more for cells, more in zip(at_least, [*at_least[1:], 0], strict=True)]

    def free_among(self, cells: int) -> int:
        return (cells & self._free).bit_count()

    def free_cells(self) -> Iterator[int]:
        return members(self._free)

    def letter_at(self, cell: int) -> str | None:
        return self._letters[cell]

    def try_word(self, letters: Letters, cells: range) -> bool:
        """Writes the word in a spot from `last_cells`, unless a watched word would appear."""
        self._budget.spend(3 * STEPS_PER_MICROSECOND + len(cells) * STEPS_PER_MICROSECOND // 4)
        axis = cells.step
        written = []
        for cell, letter in zip(cells, letters, strict=True):
            if self._letters[cell] is None:
                self._letters[cell] = letter
                written.append(cell)
        links = [(cell, axis) for cell in cells[:-1]]
        self._link_owner.update(dict.fromkeys(links, cells.start))
        if any(self._is_in_stray_word(cell, is_own=True) for cell in written):
            for cell in written:
                self._letters[cell] = None
            for link in links:
                del self._link_owner[link]
            return False
        self._budget.spend(len(cells) * 2 * self._set_steps)
        for cell, letter in zip(cells, letters, strict=True):
            self._cells_of[letter] |= 1 << cell
            self._free &= ~(1 << cell)
        self._linked[axis] |= sum(1 << cell for cell in cells[:-1])
        return True

    def try_text(self, letters: Letters, cells: Sequence[int], *, may_be_rude: bool = True) -> bool:
        """Writes on free cells, unless a watched word would appear.

        With `may_be_rude`, a rude word wholly inside the text is allowed, as the client wrote it.
        """
        self._budget.spend(len(cells) * 2 * self._set_steps)
        self._next_in_text.update(pairwise(cells) if may_be_rude else ())
        for cell, letter in zip(cells, letters, strict=True):
            self._letters[cell] = letter
            self._free &= ~(1 << cell)
        if any(self._is_in_stray_word(cell, is_own=may_be_rude) for cell in cells):
            self.erase_text(cells)
            return False
        return True

    def erase_text(self, cells: Sequence[int]) -> None:
        for cell in cells:
            self._letters[cell] = None
            self._free |= 1 << cell
            self._next_in_text.pop(cell, None)

    def try_filler(self, letter: str, cell: int) -> bool:
        self._letters[cell] = letter
        return not self._is_in_stray_word(cell, is_own=False)

    def grid(self) -> Grid:
        self._budget.spend(self.height * self.width * STEPS_PER_MICROSECOND // 4)
        starts = (padded(row * self.width, self.width) for row in range(self.height))
        tiles = [tile or BLOCKED for at in starts for tile in self._letters[at : at + self.width]]
        return Grid(self.height, self.width, tuple(tiles))

    def _is_in_stray_word(self, cell: int, *, is_own: bool) -> bool:
        """Says whether a watched word runs through `cell`, outside the client's own text."""
        letters, root = self._letters, self._watchlist.root
        reads = 0
        try:
            for axis, reasons in self._watched.items():
                last = cell
                while letters[last]:
                    first = last
                    node = root.get(letters[last])
                    reads += not node
                    while node:
                        reads += 1
                        if first <= cell and _END in node and node[_END] & reasons:
                            run = range(first, last + 1, axis)
                            only_rude = node[_END] & reasons == _RUDE
                            reads += _READS_PER_MATCH + only_rude * len(run)
                            if not (is_own if first == last else self._is_intended(run, only_rude)):
                                return True
                        first -= axis
                        node = node.get(letters[first])
                    last += axis
            return False
        finally:
            self._budget.spend(2 * STEPS_PER_MICROSECOND + reads * STEPS_PER_MICROSECOND // 4)

    def _is_intended(self, run: range, only_rude: bool) -> bool:
        if only_rude and self._next_in_text:
            for cells in (run, run[::-1]):
                if all(self._next_in_text.get(cell) == after for cell, after in pairwise(cells)):
                    return True
        owner = self._link_owner.get((run[0], run.step))
        return owner is not None and owner == self._link_owner.get((run[-1] - run.step, run.step))


class Attempt(NamedTuple):
    """A draft with as many of the words as could be laid in it."""

    draft: Draft
    paths: Mapping[Letters, Sequence[int]]
    directions: Mapping[Letters, Direction]  # Winding words have no direction.
