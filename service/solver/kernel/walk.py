"""Finds every word of a word graph on a grid of any size, with a path for each.

A path is made of *readings*. Most cells have one, which is their tile. A wildcard or an either-or
tile has one for each text that it may stand for.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping, Sequence

import cython

if cython.compiled:
    from cython.cimports.service.solver.kernel.bits import popcount
else:
    popcount = int.bit_count

# These costs are set so that a step takes as long here as anywhere else.
VISIT_STEPS = cython.declare(cython.int, 3)
WORD_STEPS = cython.declare(cython.int, 20)
LETTER_BITS = cython.declare(cython.int, 10)  # These hold the length of any word.
# A word's record is these four numbers, and then the readings of its path. It has room for one
# reading a letter, so that a better path of more cells can take the place of the first.
LETTERS = cython.declare(cython.int, 0)
NUMBER = cython.declare(cython.int, 1)
CELLS = cython.declare(cython.int, 2)
MARK = cython.declare(cython.int, 3)
HEADER = cython.declare(cython.int, 4)
ZERO, WIDE_ZERO = array("I", [0]), array("Q", [0])  # Copying these is quicker than making them.
# A product of multipliers stops here, which is past any score that we answer with.
MOST_FACTOR = cython.declare(cython.double, 1e18)


@cython.final
@cython.cclass
class Walk:
    """`codes` maps a text to its letter codes, lowest byte first, or to 0 if no word can use it.

    `choices` has the texts of each tile that doesn't simply spell itself.
    """

    nodes = cython.declare(cython.uint[::1])
    node_size: cython.size_t
    number_bits: cython.longlong
    texts = cython.declare(list, visibility="readonly")  # This has what each reading spells.
    encoded: list[bytes]
    longest_text: cython.Py_ssize_t
    cell_count: cython.Py_ssize_t
    readings = cython.declare(cython.uint[::1])  # Each has its codes, and then its unpadded cell.
    # A padded cell's readings run from its item here up to the next cell's.
    first_reading = cython.declare(cython.uint[::1])
    # For each padded cell, a mask of the letters that it can start with. It is 0 on the path.
    initials = cython.declare(cython.ulonglong[::1])
    # For each padded cell, a mask of the letters one step away.
    nearby = cython.declare(cython.ulonglong[::1])
    offsets = cython.declare(cython.int[8])
    move_count: cython.int
    path = cython.declare(cython.int[512])
    # Each reading has a value, and then a multiplier for the whole word.
    weights = cython.declare(cython.double[::1])
    is_weighted: cython.bint
    base_worth: cython.double
    times: tuple[int, ...]
    plus: tuple[int, ...]
    records = cython.declare(cython.uint[::1])
    records_end: cython.Py_ssize_t
    # This hash table goes from a word's number to one more than the place of its record.
    places = cython.declare(cython.uint[::1])
    order = cython.declare(cython.uint[::1])
    min_length: cython.int
    keeps_best: cython.bint
    steps_left: cython.longlong
    cancelled: cython.p_uchar
    word_count = cython.declare(cython.Py_ssize_t, visibility="readonly")

    def __init__(
        self,
        nodes: array[int],
        node_size: int,
        words_in_graph: int,
        codes: Mapping[str, int],
        tiles: tuple[str, ...],
        choices: dict[str, tuple[str, ...]],
        width: cython.int,
        offsets: Sequence[int],
        min_length: cython.int,
    ) -> None:
        if not cython.compiled:
            # Python would share the declared arrays between walks, as attributes of the class.
            self.offsets, self.path = [0] * 8, [0] * 512
        self.nodes = nodes
        self.node_size = node_size
        self.number_bits = words_in_graph.bit_length()
        self.min_length = min_length
        self.is_weighted = False
        self.move_count = len(offsets)
        move: cython.int
        for move in range(self.move_count):
            self.offsets[move] = offsets[move]
        self.records = ZERO * 2048
        self.places = ZERO * 1024
        self.records_end = self.word_count = 0
        self._lay_out(codes, tiles, choices, width)

    def _lay_out(
        self,
        codes: Mapping[str, int],
        tiles: tuple[str, ...],
        choices: dict[str, tuple[str, ...]],
        width: cython.int,
    ) -> None:
        size: cython.Py_ssize_t = (len(tiles) // width + 2) * (width + 1) + 1
        self.cell_count = len(tiles)
        self.texts = (
            [text for tile in tiles for text in choices.get(tile, (tile,))]
            if choices
            else list(tiles)
        )
        self.encoded, self.longest_text = [], 0
        self.readings = ZERO * (2 * len(self.texts) + 1)
        self.first_reading = ZERO * (size + 1)
        self.initials = WIDE_ZERO * size
        self.nearby = WIDE_ZERO * size
        one: cython.ulonglong = 1
        end: cython.Py_ssize_t = 0
        reading: cython.Py_ssize_t
        cell: cython.int
        padded: cython.int
        text: str
        for cell in range(len(tiles)):
            padded = cell + cell // width + width + 2
            self.first_reading[padded] = end
            end += len(choices[tiles[cell]]) if choices and tiles[cell] in choices else 1
            self.first_reading[padded + 1] = end
            for reading in range(self.first_reading[padded], end):
                text = self.texts[reading]
                self.readings[2 * reading], self.readings[2 * reading + 1] = codes[text], cell
                self.initials[padded] |= one << (self.readings[2 * reading] & 63) & ~one
                self.longest_text = max(self.longest_text, len(text))

    def weigh(
        self,
        values: dict[str, int] | None,
        value_of: Callable[[str], int],
        multipliers: dict[int, tuple[int, int]],
    ) -> None:
        """Takes the letters' values, a function for other texts, and each cell's two multipliers.

        A path's *worth* is then the sum of its values, or 1 with none, times its multipliers.
        """
        self.weights = array("d", [0]) * (2 * len(self.texts) + 1)
        self.is_weighted = True
        self.base_worth = 1 if values is None else 0
        others: dict[str, int] = {}
        reading: cython.Py_ssize_t
        letter: cython.longlong
        value: cython.longlong
        for reading, text in enumerate(self.texts):
            letter, word = multipliers.get(self.readings[2 * reading + 1], (1, 1))
            self.weights[2 * reading + 1] = word
            if values is not None:
                if text not in values and text not in others:
                    others[text] = value_of(text)
                value = values[text] if text in values else others[text]
                self.weights[2 * reading] = value * letter

    def price(self, times: tuple[int, ...], plus: tuple[int, ...]) -> None:
        """A word of n letters scores its worth by `times[n]`, and `plus[n]` more."""
        self.times, self.plus = times, plus

    def run(
        self,
        straight: cython.bint,
        keeps_best: cython.bint,
        steps: cython.longlong,
        cancelled: bytearray,
    ) -> int:
        """Walks the grid, and returns the steps taken. A word keeps its first path, or its best."""
        self.keeps_best = keeps_best
        self.cancelled = cancelled
        self.steps_left = steps
        size: cython.int = len(self.initials)
        moves: cython.int = self.move_count
        cell: cython.int
        move: cython.int
        with cython.nogil:
            for cell in range(size):
                if self.initials[cell]:
                    for move in range(moves):
                        self.nearby[cell] |= self.initials[cell + self.offsets[move]]
            for cell in range(size):
                if not self.initials[cell]:
                    continue
                if straight:
                    for move in range(moves):
                        self.enter(cell, 0, self.mask(0), 0, 0, 0, move, move + 1)
                else:
                    self.enter(cell, 0, self.mask(0), 0, 0, 0, 0, moves)
        return steps - self.steps_left

    def total_points(self) -> float:
        """The sum is exact if it is under 2 to the 53."""
        total: cython.double = 0
        at: cython.Py_ssize_t = 0
        while at < self.records_end:
            total += self.points(at)
            at += HEADER + self.records[at + LETTERS]
        return float(total)

    def mark(self, nodes: array[int], node_size: cython.size_t, codes: Sequence[int]) -> int:
        """Marks and counts the words that another graph has too. `codes` has one a reading."""
        other = cython.declare(cython.uint[::1], nodes)
        tiles = cython.declare(cython.uint[::1], array("I", codes))
        count: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t = 0
        index: cython.Py_ssize_t
        node: cython.size_t
        rest: cython.uint
        mask: cython.ulonglong
        bit: cython.ulonglong
        with cython.nogil:
            while at < self.records_end:
                node, bit = 0, 1
                for index in range(at + HEADER, at + HEADER + self.records[at + CELLS]):
                    rest = tiles[self.records[index]]
                    bit = bit if rest else 0
                    while rest and bit:
                        mask = other[node + 3] if node_size == 4 else 0
                        mask = mask << 32 | other[node]
                        bit = 1
                        bit = mask & bit << (rest & 63)
                        if bit:
                            node = other[node + 1] + node_size * popcount(mask & (bit - 1))
                        rest >>= 8
                self.records[at + MARK] = other[node] & 1 if bit else 0
                count += self.records[at + MARK]
                at += HEADER + self.records[at + LETTERS]
        return count

    def keep_marked(self) -> None:
        self._keep(1)

    def drop_marked(self) -> None:
        self._keep(0)

    def _keep(self, mark: cython.uint) -> None:
        at: cython.Py_ssize_t = 0
        kept: cython.Py_ssize_t = 0
        size: cython.Py_ssize_t
        index: cython.Py_ssize_t
        self.word_count = 0
        while at < self.records_end:
            size = HEADER + self.records[at + LETTERS]
            if self.records[at + MARK] == mark:
                for index in range(size):
                    self.records[kept + index] = self.records[at + index]
                kept += size
                self.word_count += 1
            at += size
        self.records_end = kept

    def cells_used(self) -> list[int]:
        used = bytearray(self.cell_count)
        at: cython.Py_ssize_t = 0
        index: cython.Py_ssize_t
        while at < self.records_end:
            for index in range(at + HEADER, at + HEADER + self.records[at + CELLS]):
                used[self.readings[2 * self.records[index] + 1]] = 1
            at += HEADER + self.records[at + LETTERS]
        return [index for index in range(len(used)) if used[index]]

    def lengths(self) -> list[int]:
        """Returns the number of letters in each word."""
        lengths = []
        at: cython.Py_ssize_t = 0
        while at < self.records_end:
            lengths.append(self.records[at + LETTERS])
            at += HEADER + self.records[at + LETTERS]
        return lengths

    def sort(self) -> None:
        """Radix-sorts the words for `page`: longest first, then alphabetically."""
        count: cython.Py_ssize_t = self.word_count
        self.order = ZERO * (2 * count + 1)
        places = cython.declare(cython.uint[257])
        # The words go back and forth between the halves of `order`, and end in the first.
        passes: cython.int = (self.number_bits + LETTER_BITS + 15) // 16 * 2
        source: cython.Py_ssize_t = 0
        at: cython.uint = 0
        word: cython.Py_ssize_t
        digit: cython.int
        shift: cython.int
        with cython.nogil:
            for word in range(count):
                self.order[word] = at
                at += HEADER + self.records[at + LETTERS]
            for shift in range(0, 8 * passes, 8):
                for digit in range(257):
                    places[digit] = 0
                for word in range(source, source + count):
                    places[(self.rank(self.order[word]) >> shift & 255) + 1] += 1
                for digit in range(256):
                    places[digit + 1] += places[digit]
                for word in range(source, source + count):
                    digit = self.rank(self.order[word]) >> shift & 255
                    self.order[count - source + places[digit]] = self.order[word]
                    places[digit] += 1
                source = count - source

    def sort_by_points(self) -> None:
        """Puts the sorted words in order of their points, highest first. Ties stay in order."""
        points = {
            self.order[word]: self.points(self.order[word]) for word in range(self.word_count)
        }
        self.order = array("I", [*sorted(points, key=points.__getitem__, reverse=True), 0])

    def page(
        self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> list[tuple[str, int, Sequence[int], bool]]:
        """Returns a slice of the sorted words, each with its points, its path and its mark."""
        stop = min(stop, self.word_count)
        words, scratch = [], bytearray(512)
        word: cython.Py_ssize_t
        at: cython.Py_ssize_t
        points: cython.longlong
        texts: list[str] = self.words(start, stop)
        for word in range(start, stop):
            at = self.order[word]
            points = cython.cast(cython.longlong, min(self.points(at), MOST_FACTOR))
            is_marked = self.records[at + MARK] != 0
            words.append((texts[word - start], points, self.cells_of(at, scratch), is_marked))
        return words

    def words(self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> list[str]:
        """Spells the words into one text and splits it, which is quicker than a join for each."""
        word: cython.Py_ssize_t
        at: cython.Py_ssize_t
        index: cython.Py_ssize_t
        end: cython.Py_ssize_t = 0
        for word in range(start, stop):
            end += self.records[self.order[word] + CELLS] * 4 * self.longest_text + 1
        storage = bytearray(end)
        spelled: cython.p_uchar = storage
        encoded: list[bytes] = self.encoded
        if not encoded:
            encoded += map(str.encode, self.texts)
        text: bytes
        byte: cython.uchar
        end = 0
        for word in range(start, stop):
            at = self.order[word]
            for index in range(at + HEADER, at + HEADER + self.records[at + CELLS]):
                text = encoded[self.records[index]]
                for byte in text:
                    spelled[end] = byte
                    end += 1
            spelled[end] = ord("\n")
            end += 1
        return storage[:end].decode().split("\n")

    @cython.cfunc
    def cells_of(self, at: cython.Py_ssize_t, scratch: bytearray) -> Sequence[int]:
        """Bytes are the quickest sequence to make, and they can hold a small grid's cells."""
        count: cython.Py_ssize_t = self.records[at + CELLS]
        small: cython.p_uchar = scratch
        index: cython.Py_ssize_t
        if self.cell_count > 256:
            return [
                self.readings[2 * self.records[at + HEADER + index] + 1] for index in range(count)
            ]
        for index in range(count):
            small[index] = self.readings[2 * self.records[at + HEADER + index] + 1]
        return small[:count]

    @cython.cfunc
    def points(self, at: cython.Py_ssize_t) -> cython.double:
        letters: cython.Py_ssize_t = self.records[at + LETTERS]
        times: cython.longlong = self.times[letters]
        plus: cython.longlong = self.plus[letters]
        return (self.worth(at) * times if self.is_weighted else times) + plus

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def worth(self, at: cython.Py_ssize_t) -> cython.double:
        total: cython.double = self.base_worth
        factor: cython.double = 1
        index: cython.Py_ssize_t
        for index in range(at + HEADER, at + HEADER + self.records[at + CELLS]):
            total += self.weights[2 * self.records[index]]
            factor = min(factor * self.weights[2 * self.records[index] + 1], MOST_FACTOR)
        return total * factor

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def rank(self, at: cython.uint) -> cython.longlong:
        shortness: cython.longlong = (1 << LETTER_BITS) - 1 - self.records[at + LETTERS]
        number: cython.longlong = self.records[at + NUMBER]
        return shortness << self.number_bits | number

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def mask(self, node: cython.size_t) -> cython.ulonglong:
        high: cython.ulonglong = self.nodes[node + 3] if self.node_size == 4 else 0
        return high << 32 | self.nodes[node]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def enter(
        self,
        cell: cython.int,
        node: cython.size_t,
        mask: cython.ulonglong,
        number: cython.uint,
        depth: cython.int,
        letters: cython.int,
        first_move: cython.int,
        end_move: cython.int,
    ) -> cython.int:
        """Visits `cell` with each of its readings that starts with a letter in `mask`."""
        reading: cython.uint = self.first_reading[cell]
        end: cython.uint = self.first_reading[cell + 1]
        self.steps_left -= (end - reading) >> 2
        while reading < end:
            if mask >> 1 << 1 >> (self.readings[2 * reading] & 63) & 1:
                self.path[depth] = reading
                self.visit(cell, node, number, depth, letters, first_move, end_move)
            reading += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def visit(
        self,
        cell: cython.int,
        node: cython.size_t,
        number: cython.uint,
        depth: cython.int,
        letters: cython.int,
        first_move: cython.int,
        end_move: cython.int,
    ) -> cython.int:
        """Adds `cell` to a path of `depth` cells that leads to `node`, and goes on from it."""
        self.steps_left -= VISIT_STEPS
        if self.steps_left < 0 or self.cancelled[0]:
            return 0
        rest: cython.uint = self.readings[2 * self.path[depth]]
        mask: cython.ulonglong = self.mask(node)
        bit: cython.ulonglong
        while rest:
            bit = 1
            bit <<= rest & 63
            if not mask & bit:
                return 0
            node = self.nodes[node + 1] + self.node_size * popcount(mask & (bit - 1))
            number += self.nodes[node + 2]
            mask = self.mask(node)
            letters += 1
            rest >>= 8
        if mask & 1 and letters >= self.min_length:
            self.record(number, depth + 1, letters)
        if not mask & self.nearby[cell]:
            return 0
        initials: cython.ulonglong = self.initials[cell]
        self.initials[cell] = 0
        move: cython.int
        onward: cython.int
        # The moves are gathered first, as a branch on each of them could not be predicted.
        moves: cython.uint = 0
        for move in range(first_move, end_move):
            moves |= (mask & self.initials[cell + self.offsets[move]] != 0) << move
        while moves:
            onward = cell + self.offsets[popcount(~moves & moves - 1)]
            moves &= moves - 1
            self.enter(onward, node, mask, number, depth + 1, letters, first_move, end_move)
        self.initials[cell] = initials
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def record(self, number: cython.uint, cells: cython.int, letters: cython.int) -> cython.int:
        """Writes the path after the last record. A known word takes it only if it is better."""
        at: cython.Py_ssize_t = self.records_end
        if at + HEADER + letters > len(self.records):
            with cython.gil:
                self.double_records()
        slot: cython.size_t = self.slot_of(number)
        known: cython.Py_ssize_t = self.places[slot]
        if known and not self.keeps_best:
            return 0
        self.records[at + LETTERS] = letters
        self.records[at + NUMBER] = number
        self.records[at + CELLS] = cells
        self.records[at + MARK] = 0
        index: cython.int
        for index in range(cells):
            self.records[at + HEADER + index] = self.path[index]
        self.steps_left -= cells
        if not known:
            self.places[slot] = at + 1
            self.records_end = at + HEADER + letters
            self.word_count += 1
            self.steps_left -= WORD_STEPS
        elif self.worth(at) > self.worth(known - 1):
            for index in range(HEADER + cells):
                self.records[known - 1 + index] = self.records[at + index]
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot_of(self, number: cython.ulonglong) -> cython.size_t:
        """Finds the word's slot in `places`, or the empty one where it belongs."""
        last: cython.size_t = len(self.places) - 1
        slot: cython.size_t = number * 0x61C88647 >> 16 & last
        while self.places[slot] and self.records[self.places[slot] - 1 + NUMBER] != number:
            slot = slot + 1 & last
        return slot

    def double_records(self) -> None:
        """A record has at least five items, so the hash table is always over half empty."""
        larger = cython.declare(cython.uint[::1], ZERO * (2 * len(self.records)))
        larger[: len(self.records)] = self.records
        self.records = larger
        self.places = ZERO * (len(larger) // 2)
        at: cython.Py_ssize_t = 0
        while at < self.records_end:
            self.places[self.slot_of(self.records[at + NUMBER])] = at + 1
            at += HEADER + self.records[at + LETTERS]
