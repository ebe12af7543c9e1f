"""Lays dice so that they spell a chosen word along a path."""

from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter
from random import Random

from service.errors import Cause, InvalidRequest, because
from service.solver.boards.area import Area
from service.solver.boards.board import Board
from service.solver.boards.climb import Start
from service.solver.boards.dice import WILD_DIE, Die, laid_out
from service.solver.boards.grid import MOVES, longest_line
from service.solver.boards.readings import Choices, readings_of
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.letters import split_letters, split_parts

_Matching = dict[int, int]  # It maps each die in use to the index of the tile that it shows.


def planted_starts(
    word: str,
    board: Board,
    area: Area,
    dice: Sequence[Die],
    wildcards: int,
    random: Random,
    budget: Budget,
) -> Iterator[Start]:
    """Yields random layouts with the word on them, without end. Refuses if there can be none."""
    face_count, longest = sum(map(len, dice)), _longest_path(board, area)
    readings = _readings_in(word, board, dice, budget)
    while True:
        budget.spend(len(dice) * 3 * STEPS_PER_MICROSECOND + face_count * (10 + len(word) // 8))
        shuffled = random.sample(dice, len(dice))
        texts, matching = _Matcher(word, shuffled, readings, longest, budget).match()
        spare = [die for number, die in enumerate(shuffled) if number not in matching]
        path = _random_path(len(texts), board, area, random, budget)
        pinned = {
            path[at]: (shuffled[die], _face_showing(texts[at], shuffled[die], readings))
            for die, at in matching.items()
        }
        layout = laid_out(
            area,
            [pinned.get(cell) or (die := spare.pop(), random.choice(die)) for cell in area.cells],
        )
        free_cells = [cell for cell in area.cells if cell not in pinned]
        if wildcards:  # They go on the word only if there is no other room for them.
            for cell in [*random.sample(free_cells, len(free_cells)), *path][:wildcards]:
                layout[cell] = WILD_DIE
        yield Start(layout, free_cells)


def _readings_in(word: str, board: Board, dice: Sequence[Die], budget: Budget) -> Choices:
    """Maps each face to the pieces of the word that it can stand for."""
    faces, letters = set().union(*dice), split_parts(word)
    budget.spend(len(faces) * 2 * STEPS_PER_MICROSECOND)
    return {
        face: tuple(text for text in readings_of(face, board, letters) if text in word)
        for face in faces
    }


def _face_showing(text: str, die: Die, readings: Choices) -> str:
    return text if text in die else next(face for face in die if text in readings[face])


def dice_to_spell(
    word: str, board: Board, area: Area, dice: Sequence[Die], budget: Budget
) -> Sequence[Die]:
    """Returns the fewest whole copies of the dice that can show the word.

    A borrowed letter that no die has, such as the Danish C, gets a die of its own.
    """
    on_dice = "".join(face for die in dice for face in die)
    borrowed = [(c,) for c in word if c in board.alphabet.letters and c not in on_dice]
    copies = 1
    while True:
        budget.spend(copies * len(on_dice) * STEPS_PER_MICROSECOND // 4)
        enough = [*dice] * copies + borrowed
        readings = _readings_in(word, board, enough, budget)
        matcher = _Matcher(word, enough, readings, _longest_path(board, area), budget)
        try:
            matcher.match()
        except InvalidRequest:
            if not matcher.ran_out_of_dice:
                raise
            copies += 1
        else:
            return enough


class _Matcher:
    """Splits the word into faces and gives each a die of its own, by augmenting paths."""

    def __init__(
        self, word: str, dice: Sequence[Die], readings: Choices, most_tiles: int, budget: Budget
    ) -> None:
        self._word, self._most_tiles, self._budget = word, most_tiles, budget
        self._dice_with: dict[str, list[int]] = {}
        for number, die in enumerate(dice):
            for text in dict.fromkeys(text for face in die for text in readings[face]):
                self._dice_with.setdefault(text, []).append(number)
        self.ran_out_of_dice = False
        # This says how far the best failed attempt got, and why it failed.
        self._furthest: tuple[int, Cause | None] = -1, None

    def match(self) -> tuple[list[str], _Matching]:
        ways: list[tuple[list[str], _Matching]] = [([], {})]
        while ways:
            tiles, matching = ways.pop()
            at = sum(map(len, tiles))
            if at == len(self._word):
                return tiles, matching
            ways += self._onward(tiles, matching, at)
        raise InvalidRequest("dice_cannot_spell", word=self._word, cause=self._furthest[1])

    def _onward(
        self, tiles: list[str], matching: _Matching, at: int
    ) -> Iterator[tuple[list[str], _Matching]]:
        self._budget.spend((5 + len(tiles) + len(self._dice_with)) * STEPS_PER_MICROSECOND)
        rest = self._word[at:]
        cause = because("no_face", letter=split_letters(rest)[0])
        for face in sorted(filter(rest.startswith, self._dice_with), key=len):
            longer, changed, rivals = [*tiles, face], dict(matching), set[int]()
            if len(longer) > self._most_tiles:
                cause = because("no_path_that_long", most=self._most_tiles)
            elif self._assign(len(tiles), longer, changed, rivals):
                yield longer, changed
            else:
                self.ran_out_of_dice = True
                wanted = [*sorted(longer[matching[die]] for die in rivals), face]
                cause = because("faces_not_at_once", faces=wanted)
        self._furthest = max(self._furthest, (at, cause), key=itemgetter(0))

    def _assign(
        self, tile: int, tiles: Sequence[str], matching: _Matching, tried: set[int]
    ) -> bool:
        candidates = self._dice_with[tiles[tile]]
        self._budget.spend(len(candidates) * STEPS_PER_MICROSECOND // 4)
        for die in sorted(candidates, key=matching.__contains__):
            if die not in tried:
                tried.add(die)
                if die not in matching or self._assign(matching[die], tiles, matching, tried):
                    matching[die] = tile
                    return True
        return False


def _longest_path(board: Board, area: Area) -> int:
    height, width = area.height, area.width
    if board.rules.mode != "adjacency":
        return min(area.largest_part, longest_line(height, width, board.rules.directions))
    # If every move gains ground along some slope, a path can't be longer than the slope is.
    moves = [MOVES[direction] for direction in board.rules.directions]
    lengths = (
        abs(down) * (height - 1) + abs(across) * (width - 1) + 1
        for down, across in product(range(-2, 3), repeat=2)
        if all(down * rows + across * cols > 0 for rows, cols in moves)
    )
    return min([area.largest_part, *lengths])


def _random_path(
    length: int, board: Board, area: Area, random: Random, budget: Budget
) -> list[int]:
    height, width, cells = area.height, area.width, area.cells
    moves = [MOVES[way] for way in board.rules.directions]
    inside = {divmod(cell, width) for cell in cells}

    def onward(cell: tuple[int, int]) -> list[tuple[int, int]]:
        to = ((cell[0] + down, cell[1] + across) for down, across in allowed)
        return [step for step in to if step in inside and step not in path]

    while True:
        allowed = moves if board.rules.mode == "adjacency" else [random.choice(moves)]
        path = [(random.randrange(height), random.randrange(width))]
        # A path that takes most of the board must hug the walls, or it strands itself.
        care = 1 if 4 * length > 3 * len(cells) else 0
        while path[0] in inside and len(path) < length and (steps := onward(path[-1])):
            budget.spend((1 + 8 * care) * (4 + len(path) // 8) * STEPS_PER_MICROSECOND)
            path.append(
                min(steps, key=lambda step: (care and len(onward(step))) + 2 * random.random())
            )
        budget.spend(5 * STEPS_PER_MICROSECOND)
        if len(path) == length and path[0] in inside:
            return [row * width + col for row, col in path]
