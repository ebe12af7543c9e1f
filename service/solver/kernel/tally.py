"""Counts the words and points on a small adjacency grid. A targeted roll does this in a loop.

A depth-first walk mostly waits, for nodes to load and after mispredicted branches. Here all paths
grow by one letter a round, in short loops whose iterations are independent. To avoid a branch,
every result is written, and the write position moves on only if the result is wanted.

Each letter on the grid is a *slot*, one bit of a 32-bit set. The Q of a QU tile is a slot whose
only neighbour is the U, so tiles of several letters need no code in the loops.

A *path* is two items of 64 bits. The first has its node and, in the high half, the sum that
numbers its words. The second has the slots that it can take next and, in the high half, those
that it holds. The loops rely on C to cut an item to its low half, so they run only compiled.
"""

from __future__ import annotations

from array import array
from collections.abc import Mapping

import cython

if cython.compiled:
    from cython.cimports.service.solver.kernel.bits import popcount
else:
    popcount = int.bit_count

MOST_PATHS = cython.declare(cython.size_t, 2000)
MOST_ENDINGS = cython.declare(cython.size_t, 6000)


@cython.final
@cython.cclass
class Tally:
    """Holds the graph, so that a call need not acquire its buffer. `codes` is as for `Walk`."""

    nodes = cython.declare(cython.uint[::1])
    node_size: cython.size_t
    word_count: int
    codes: Mapping[str, int]
    letters: dict[str, int]  # A plain dict of the same is quicker for most tiles.
    last_code: cython.size_t
    # Each of these has a bit for every word, all zero. A run borrows one and leaves it as it was,
    # since to clear a new one would take longer than the walk.
    spare_bits: list[bytearray]

    def __init__(
        self, nodes: array[int], node_size: int, word_count: int, codes: Mapping[str, int]
    ) -> None:
        self.nodes = nodes
        self.node_size = node_size
        self.word_count = word_count
        self.codes = codes
        self.letters = dict(codes)
        self.last_code = len(codes)
        self.spare_bits = []

    def run(
        self,
        tiles: tuple[str, ...],
        width: cython.int,
        moves: cython.uint,
        min_length: cython.int,
        scale: tuple[int, ...],
        steps: cython.longlong,
    ) -> tuple[int, int, int] | None:
        """Returns words, points and steps taken, or None if the grid is not one for a tally.

        `moves` has a bit for each allowed move, in a square of 3×3 that is read row by row.
        """
        cell_count: cython.int = len(tiles)
        if cell_count > 32:
            return None
        # For each slot's number, these have the mask bits below its letter, and at 32 more, the
        # slots that may follow it.
        slots = cython.declare(cython.ulonglong[64])
        last_slot = cython.declare(cython.uint[32])  # It is indexed by cell.
        by_letter = cython.declare(cython.uint[64])
        by_length = cython.declare(cython.uint[33])
        one: cython.ulonglong = 1
        starts: cython.uint = 0
        inner: cython.uint = 0  # These slots are not the first of their tiles.
        slot: cython.uint
        slot_count: cython.int = cell_count
        number: cython.size_t
        tile: cython.uint
        index: cython.int
        for index in range(32):
            by_letter[index] = by_letter[index + 32] = by_length[index + 1] = 0
        for index in range(cell_count):
            tile = self.letters.get(tiles[index]) or self.codes[tiles[index]]
            if not tile and (tiles[index] == "?" or "/" in tiles[index]):
                return None  # Only a walk reads wildcards and either-or tiles.
            slot = one << index
            number = number_of(slot)
            if tile:
                starts |= slot
            while tile:
                by_letter[tile & 63] |= slot
                slots[number] = (one << (tile & 63)) - 1
                tile >>= 8
                if tile:
                    if slot_count == 32:
                        return None
                    slot = one << slot_count
                    slot_count += 1
                    inner |= slot
                    slots[32 + number] = slot
                    number = number_of(slot)
            last_slot[index] = number
        link(last_slot, cell_count // width, width, moves, slots)

        bits = self.spare_bits.pop() if self.spare_bits else bytearray(self.word_count // 8 + 1)
        seen: cython.p_uchar = bits
        taken: cython.longlong
        with cython.nogil:
            taken = self.count(starts, inner, slots, by_letter, seen, by_length, steps)
        self.spare_bits.append(bits)
        if taken < 0:
            return None
        words: cython.int = 0
        points: cython.int = 0
        for index in range(min_length, slot_count + 1):
            if by_length[index]:
                words += by_length[index]
                points += by_length[index] * cython.cast(cython.int, scale[index])
        return words, points, taken

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def count(
        self,
        starts: cython.uint,
        inner: cython.uint,
        slots: cython.p_ulonglong,
        by_letter: cython.p_uint,
        seen: cython.p_uchar,
        by_length: cython.p_uint,
        steps: cython.longlong,
    ) -> cython.longlong:
        """Counts words in `by_length`. Returns the steps taken, or -1 if anything overflows."""
        paths = cython.declare(cython.ulonglong[4200])
        children = cython.declare(cython.ulonglong[4200])  # Each is a path with one more letter.
        endings = cython.declare(cython.uint[8200])  # These are words' numbers, repeats and all.
        holding = cython.declare(cython.uint[2048])
        nodes: cython.p_uint = cython.address(self.nodes[0])
        is_wide: cython.bint = self.node_size == 4
        path_count: cython.size_t
        child_count: cython.size_t
        length: cython.size_t = 0
        taken: cython.longlong = 0
        ended: cython.size_t = 0
        counted: cython.size_t
        index: cython.size_t
        node: cython.uint
        number: cython.uint
        onward: cython.uint
        words: cython.uint
        tabulate(by_letter, self.last_code, holding)
        paths[0], paths[1] = 0, slots_after(nodes, 0, is_wide, holding) & starts
        path_count = paths[1] != 0
        while path_count and taken <= steps:
            child_count = extend(nodes, self.node_size, slots, paths, path_count, children)
            if child_count > MOST_PATHS or ended > MOST_ENDINGS:
                taken = -1
                break
            counted = ended
            path_count = 0
            for index in range(child_count):
                node, onward = children[2 * index], children[2 * index + 1]
                number = endings[ended] = (children[2 * index] >> 32) + nodes[node + 2]
                ended += nodes[node] & (onward & inner == 0)
                onward &= slots_after(nodes, node, is_wide, holding)
                paths[2 * path_count] = cython.cast(cython.ulonglong, number) << 32 | node
                paths[2 * path_count + 1] = children[2 * index + 1] >> 32 << 32 | onward
                path_count += onward != 0
            words = 0
            for index in range(counted, ended):
                number = endings[index]
                words += ~seen[number >> 3] >> (number & 7) & 1
                seen[number >> 3] |= 1 << (number & 7)
            length += 1
            by_length[length] = words
            taken += child_count
        for index in range(ended):
            seen[endings[index] >> 3] = 0
        return taken


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def extend(
    nodes: cython.p_uint,
    node_size: cython.size_t,
    slots: cython.p_ulonglong,
    paths: cython.p_ulonglong,
    path_count: cython.size_t,
    children: cython.p_ulonglong,
) -> cython.size_t:
    """Writes a child for each slot that each path can take, and returns how many there are.

    A child's next slots are its free neighbours, whether or not a word goes on with them.
    """
    at: cython.size_t = 0
    index: cython.size_t
    number: cython.size_t
    node: cython.uint
    onward: cython.uint
    slot: cython.uint
    used: cython.ulonglong
    first: cython.ulonglong
    mask: cython.ulonglong
    for index in range(path_count):
        if at > 2 * MOST_PATHS:
            break
        node, onward, used = paths[2 * index], paths[2 * index + 1], paths[2 * index + 1] >> 32
        first = paths[2 * index] - node + nodes[node + 1]
        mask = nodes[node + 3] if node_size == 4 else 0
        mask = mask << 32 | nodes[node]
        while True:
            slot = onward & (~onward + 1)
            onward ^= slot
            number = number_of(slot)
            children[at] = first + node_size * popcount(mask & slots[number])
            children[at + 1] = (used | slot) << 32 | slots[32 + number] & ~used
            at += 2
            if not onward:
                break
    return at // 2


@cython.cfunc
def link(
    last_slot: cython.p_uint,
    height: cython.int,
    width: cython.int,
    moves: cython.ulonglong,
    slots: cython.p_ulonglong,
) -> cython.int:
    """Lets the last slot of each tile lead to the first slots of the tiles one move away."""
    one: cython.ulonglong = 1
    whole_row: cython.ulonglong = (one << width) - 1
    whole_grid: cython.ulonglong = (one << height * width) - 1
    row: cython.int
    col: cython.int
    above: cython.ulonglong
    beside: cython.ulonglong
    below: cython.ulonglong
    near: cython.ulonglong
    for col in range(width):
        above = (moves & 7) << col >> 1 & whole_row
        beside = (moves >> 3 & 7) << col >> 1 & whole_row
        below = (moves >> 6) << col >> 1 & whole_row
        for row in range(height):
            near = above << row * width >> width | (beside | below << width) << row * width
            slots[32 + last_slot[row * width + col]] = near & whole_grid
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def tabulate(
    by_letter: cython.p_uint, last_code: cython.size_t, holding: cython.p_uint
) -> cython.void:
    """Fills `holding`, which maps each byte of a mask to the slots with any of its letters."""
    code: cython.size_t
    table: cython.size_t
    half: cython.size_t
    index: cython.size_t
    slots: cython.uint
    for table in range(8):
        holding[table * 256] = 0
    for code in range(last_code + 1):
        table, half, slots = code // 8 * 256, 1 << code % 8, by_letter[code]
        for index in range(table, table + half):
            holding[index + half] = holding[index] | slots


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def slots_for(half: cython.size_t, holding: cython.p_uint, at: cython.size_t) -> cython.uint:
    """The slots whose letter is in half of a mask. `at` is where that half's tables start."""
    return (
        holding[at + (half & 255)]
        | holding[at + 256 + (half >> 8 & 255)]
        | holding[at + 512 + (half >> 16 & 255)]
        | holding[at + 768 + (half >> 24 & 255)]
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def slots_after(
    nodes: cython.p_uint, node: cython.size_t, is_wide: cython.bint, holding: cython.p_uint
) -> cython.uint:
    """Returns the slots whose letters can follow the node."""
    low: cython.uint = slots_for(nodes[node], holding, 0)
    return low | slots_for(nodes[node + 3], holding, 1024) if is_wide else low


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def number_of(slot: cython.uint) -> cython.uint:
    """Maps each single bit to its own number from 0 to 31, by a de Bruijn sequence."""
    product: cython.uint = slot * 0x077CB531
    return product >> 27 & 31
