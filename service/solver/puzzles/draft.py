"""A puzzle's grid while it is being filled. Its cells are padded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from service.solver.boards.grid import Direction, Directions, Grid
from service.solver.boards.padding import members, offsets_of, padded, set_of
from service.solver.budget import MICROSECOND, Budget
from service.solver.words.letters import BLOCKED

Letters = Sequence[str]

_MOST_CROSSINGS = 4  # More are allowed, but not told apart.
MIN_UNIQUE_LENGTH = 3
# Why a run of letters matters: it is a listed word read along its axis, or against it, or rude.
_ALONG, _AGAINST, _RUDE = 1, 2, 4
_END = ""


class Watchlist:
    """The words that must not appear by accident, as a trie to be walked against an axis."""

    def __init__(self) -> None:
        self.root: dict[str | None, Any] = {}

    def with_listed(self, words: Iterable[Letters]) -> "Watchlist":
        return self.with_words((w for w in words if len(w) >= MIN_UNIQUE_LENGTH), _ALONG, _AGAINST)

    def with_words(
        self, words: Iterable[Letters], along: int = _RUDE, against: int = _RUDE
    ) -> "Watchlist":
        """Copies only the nodes that it changes, so that puzzles can share the rude words."""
        extended = Watchlist()
        extended.root = dict(self.root)
        for word in words:
            for letters, reason in ((word[::-1], along), (word, against)):
                node = extended.root
                for letter in letters:
                    node[letter] = node = dict(node.get(letter, ()))
                node[_END] = node.get(_END, 0) | reason
        return extended


class Area(NamedTuple):
    height: int
    width: int
    cells: Sequence[int]  # Those that are inside its shape.


class Draft:
    """Words lie along an *axis*, a positive offset. One that runs the other way comes reversed."""

    def __init__(
        self, area: Area, directions: Directions, watchlist: Watchlist, budget: Budget
    ) -> None:
        self.height, self.width, _ = height, width, inside = area
        budget.spend(30 * MICROSECOND + len(inside) * MICROSECOND // 4)
        self._watchlist = watchlist
        self._budget = budget
        stride = self.stride = width + 1
        self._letters: list[str | None] = [None] * ((height + 2) * stride + 1)
        self._set_steps = MICROSECOND // 4 + len(self._letters) // 200
        self._free = set_of(padded(cell, width) for cell in inside)
        self._cells_of: defaultdict[str, int] = defaultdict(int)
        offsets = offsets_of(directions, width)
        self.offset_of = dict(zip(directions, offsets, strict=True))
        self._watched = {
            axis: _RUDE | _ALONG * (axis in offsets) | _AGAINST * (-axis in offsets)
            for axis in (1, stride - 1, stride, stride + 1)
        }
        # A link joins a word's cell to its next. No two words share one, so each has its own place.
        self._linked = dict.fromkeys(self._watched, 0)
        self._link_owner: dict[tuple[int, int], int] = {}
        self._next_in_text: dict[int, int] = {}

    def last_cells(self, letters: Letters, axis: int) -> list[int]:
        """Where the word could end: a set of cells for each number of words it would cross."""
        self._budget.spend(len(letters) * 3 * self._set_steps)
        free, unlinked = self._free, ~self._linked[axis]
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
            if one_fewer and len(at_least) <= _MOST_CROSSINGS:
                at_least.append(one_fewer)
        return [cells & ~more for cells, more in zip(at_least, [*at_least[1:], 0], strict=True)]

    def free_among(self, cells: int) -> int:
        return (cells & self._free).bit_count()

    def free_cells(self) -> Iterator[int]:
        return members(self._free)

    def try_word(self, letters: Letters, cells: range) -> bool:
        """Writes the word where `last_cells` allows it, unless a watched word would appear."""
        axis = cells.step
        written = []
        for cell, letter in zip(cells, letters, strict=True):
            if self._letters[cell] is None:
                self._letters[cell] = letter
                written.append(cell)
        links = [(cell, axis) for cell in cells[:-1]]
        self._link_owner.update(dict.fromkeys(links, cells.start))
        if any(map(self._is_in_stray_word, written)):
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
        """Writes on any free cells. A caller's own text may have a rude word inside it."""
        self._budget.spend(len(cells) * 2 * self._set_steps)
        self._next_in_text.update(pairwise(cells) if may_be_rude else ())
        for cell, letter in zip(cells, letters, strict=True):
            self._letters[cell] = letter
            self._free &= ~(1 << cell)
        if any(map(self._is_in_stray_word, cells)):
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
        return not self._is_in_stray_word(cell)

    def grid(self) -> Grid:
        cells = range(self.height * self.width)
        self._budget.spend(len(cells) * MICROSECOND // 4)
        tiles = [self._letters[padded(cell, self.width)] or BLOCKED for cell in cells]
        return Grid(self.height, self.width, tuple(tiles))

    def _is_in_stray_word(self, cell: int) -> bool:
        """Whether a watched word runs through `cell`, other than inside a placed word."""
        letters, root = self._letters, self._watchlist.root
        reads = 0
        for axis, reasons in self._watched.items():
            last = cell
            while letters[last]:
                first = last
                node = root.get(letters[last])
                while node:
                    reads += 1
                    if first <= cell and _END in node and node[_END] & reasons:
                        run = range(first, last + 1, axis)
                        if not self._is_meant(run, only_rude=node[_END] & reasons == _RUDE):
                            return True
                    first -= axis
                    node = node.get(letters[first])
                last += axis
        self._budget.spend(MICROSECOND + reads * MICROSECOND // 8)
        return False

    def _is_meant(self, run: range, only_rude: bool) -> bool:
        if only_rude and len(run) > 1:
            for cells in (run, run[::-1]):
                if all(self._next_in_text.get(cell) == after for cell, after in pairwise(cells)):
                    return True
        owner = self._link_owner.get((run[0], run.step))
        return owner is not None and owner == self._link_owner.get((run[-1] - run.step, run.step))


class Attempt(NamedTuple):
    """A draft with as many of the words as could be laid in it."""

    draft: Draft
    paths: Mapping[Letters, Sequence[int]]
    directions: Mapping[Letters, Direction]  # Of those that are straight.
