"""Lays winding words, which bend through neighbouring cells and never overlap or cross.

A *stray* is a second way to trace a word, and no word is laid where it would make one. When a word
finds no place, some words beside the free cells are removed and laid again. Once all are laid,
those that an offensive word runs through are wound again.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random

from service.solver.boards.area import Area
from service.solver.boards.grid import ALL_DIRECTIONS, Directions
from service.solver.boards.padding import offsets_of
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.puzzles.draft import MIN_UNIQUE_LENGTH, Attempt, Draft, Letters, Watchlist
from service.solver.puzzles.filling import Filling
from service.solver.puzzles.hiding import Aim, Secret
from service.solver.puzzles.spanning import Span, may_hold, part_sizes, spans_of
from service.solver.puzzles.tracing import OffenceCheck, traces, traces_in
from service.solver.words.alphabet import Alphabet
from service.solver.words.index import WordIndex

_TRIES_PER_WORD = 5
_TRIES_TO_SPAN = 30
_ROUNDS_PER_ATTEMPT = 30
_REWINDS_WITHOUT_GAIN = 60
_MAX_TURNS = 4
_TIGHT_FROM = 0.75  # With more letters per cell than this, paths are packed to leave no holes.

Paths = Mapping[Letters, Sequence[int]]


def winding_attempts(
    words: Sequence[Letters],
    area: Area,
    directions: Directions,
    unfit: Watchlist,
    random: Random,
    budget: Budget,
    secret: Secret | None,
    *,
    spanning: Letters | None,
    check: OffenceCheck,
) -> Iterator[Attempt]:
    while True:
        draft = Draft(area, directions, unfit, budget)
        winder = _Winder(draft, words, spanning, directions, random, budget, secret, check)
        for _ in range(_ROUNDS_PER_ATTEMPT + len(words) if winder.has_room else 0):
            if winder.lay_the_rest():
                break
            winder.make_room()
        else:
            winder.lay_the_rest()
        yield Attempt(winder.draft, winder.paths, {})
        if not winder.has_room:
            return


def redraw_strays(
    attempt: Attempt,
    filler_cells: Collection[int],
    unwanted: Sequence[WordIndex],
    filling: Filling,
    alphabet: Alphabet,
    budget: Budget,
) -> None:
    """Redraws filler until no path through it spells an unwanted word."""
    draft = attempt.draft
    while True:
        blamed = set()
        for index in unwanted:
            for _, path, _ in traces_in(draft, index, MIN_UNIQUE_LENGTH, alphabet, budget):
                blamed.update([cell for cell in path if cell in filler_cells][-1:])
        if not blamed:
            return
        filling.redraw(draft, sorted(blamed))


def strays_among(
    words: Iterable[Letters], draft: Draft, paths: Paths, directions: Directions, budget: Budget
) -> list[list[Letters]]:
    """Returns, for each stray of these words, the laid words that it runs through."""
    grid = draft.grid()
    laid = [*paths, ()]  # Words are numbered, because a long one is slow to hash.
    owner = {cell: number for number, path in enumerate(paths.values()) for cell in path}
    strays = []
    for word in (word for word in words if len(word) >= MIN_UNIQUE_LENGTH):
        spelled = "".join(word)
        for path in traces(spelled, grid, directions, budget):
            hosts = [laid[number] for number in dict.fromkeys(owner.get(cell, -1) for cell in path)]
            # A word that is part of a longer one can always be traced there, so that is no stray.
            is_part = any(spelled in "".join(host) for host in (hosts[0], hosts[0][::-1]))
            if len(hosts) > 1 or not is_part:
                strays.append(hosts)
    return strays


class _Winder:
    def __init__(
        self,
        draft: Draft,
        words: Sequence[Letters],
        spanning: Letters | None,
        directions: Directions,
        random: Random,
        budget: Budget,
        secret: Secret | None,
        check: OffenceCheck,
    ) -> None:
        self.draft = draft
        self.paths: dict[Letters, list[int]] = {}
        self._words, self._spanning, self._directions = words, spanning, directions
        self._random, self._budget, self._secret, self._check = random, budget, secret, check
        self._free = set(draft.free_cells())
        self._offsets = offsets_of(directions, draft.width)
        self._around = offsets_of(ALL_DIRECTIONS, draft.width)
        # Two diagonal steps cross if they pass the same corner, which is the sum of their cells.
        self._corners: set[int] = set()
        letters = sum(map(len, words))
        self.has_room = letters <= len(self._free)
        self._spans: list[Span] = []
        if spanning:
            budget.spend(len(self._free) * STEPS_PER_MICROSECOND)
            spans = spans_of(self._free, draft.stride)
            self._spans = [span for span in spans if span.cells_needed <= len(spanning)]
            self.has_room &= bool(self._spans)
        self._is_tight = letters > _TIGHT_FROM * len(self._free)

    def lay_the_rest(self) -> bool:
        """Tries to lay each missing word, and says whether all are now laid."""
        waiting = [word for word in self._words if word not in self.paths]
        if self._spanning in waiting:
            if not self._lay_spanning_word():
                return False
            waiting = [word for word in self._words if word not in self.paths]
        for word in sorted(waiting, key=lambda word: -len(word) - 4 * self._random.random()):
            self._lay(word)
        if len(self.paths) == len(self._words):  # Laying a word checks only its neighbours.
            self._remove_strays(self._strays(self._words))
        if len(self.paths) == len(self._words):
            self._remove_strays(self._rewind_offenders())
        return len(self.paths) == len(self._words)

    def _lay(self, word: Letters) -> None:
        if self._secret:
            words_left = len(self._words) - len(self.paths)
            aim = Aim(self._secret, self.draft, word, words_left, self._random)
            if any(self._try(word, aim) for _ in range(_TRIES_PER_WORD)):
                return
        any(self._try(word) for _ in range(_TRIES_PER_WORD))

    def _lay_spanning_word(self) -> bool:
        """It needs a clear way across, so every other word is laid again after it."""
        assert self._spanning
        for word in list(self.paths):
            self._remove(word)
        return bool(self._spans) and any(self._try(self._spanning) for _ in range(_TRIES_TO_SPAN))

    def _leaves_room(self, word: Letters, path: Sequence[int]) -> bool:
        """Says whether the words still to be laid might fit beside this path."""
        self._budget.spend(5 * len(self._free) * STEPS_PER_MICROSECOND)
        corners = self._corners.union(self._corners_on(path))

        def neighbours(cell: int) -> list[int]:
            around = (cell + step for step in self._around)
            return [
                other
                for other in around
                if other + cell not in corners or self._is_straight(cell, other)
            ]

        lengths = [len(other) for other in self._words if other != word and other not in self.paths]
        return may_hold(part_sizes(self._free.difference(path), neighbours), lengths)

    def _try(self, word: Letters, aim: Aim | None = None) -> bool:
        span = self._random.choice(self._spans) if word == self._spanning else None
        path = self._path(len(word), span, aim.targets if aim else ())
        if not path or (aim and not aim.is_met_by(path)):
            return False
        if self._spanning and self._is_tight and not self._leaves_room(word, path):
            return False
        if not self._write(word, path):
            return False
        strays = self._strays(self._beside(path))
        self._remove_strays([[word] if word in hosts else hosts for hosts in strays])
        return word in self.paths

    def _write(self, word: Letters, path: list[int]) -> bool:
        if not self.draft.try_text(word, path):
            return False
        self.paths[word] = path
        self._free.difference_update(path)
        self._corners.update(self._corners_on(path))
        return True

    def _remove_strays(self, strays: Iterable[Sequence[Letters]]) -> None:
        for hosts in strays:
            if all(host in self.paths for host in hosts):
                self._remove(self._random.choice(hosts))

    def _strays(self, words: Iterable[Letters]) -> list[list[Letters]]:
        return strays_among(words, self.draft, self.paths, self._directions, self._budget)

    def _rewind_offenders(self) -> list[list[Letters]]:
        """Returns the words of each offence that is left.

        A tight layout is costly to find, so each word keeps its cells and only their order changes.
        """
        offences, failures = self._offences(), 0
        while offences and failures < _REWINDS_WITHOUT_GAIN:
            failures += 1
            word = self._random.choice(self._random.choice(offences))
            before = self.paths[word]
            self._remove(word)
            path = self._reordered(before)
            if path != before and self._write(word, path):
                left = self._offences()
                if len(left) <= len(offences) and not self._strays(self._words):
                    failures = 0 if len(left) < len(offences) else failures
                    offences = left
                    continue
                self._remove(word)
            self._write(word, before)
        return [[word for word in hosts if word != self._spanning] or hosts for hosts in offences]

    def _reordered(self, path: list[int]) -> list[int]:
        """Turns round the start or the end of a path, or all of it, a few times."""
        for _ in range(self._random.randint(1, _MAX_TURNS)):
            self._budget.spend((len(path) + 5) * len(path) * STEPS_PER_MICROSECOND // 2)
            turned = [path[:at][::-1] + path[at:] for at in range(2, len(path) + 1)]
            turned += [path[:at] + path[at:][::-1] for at in range(1, len(path) - 1)]
            path = self._random.choice([*filter(self._is_walkable, turned)] or [path])
        return path

    def _is_walkable(self, path: Sequence[int]) -> bool:
        if any(after - cell not in self._offsets for cell, after in pairwise(path)):
            return False
        corners = list(self._corners_on(path))
        return len(set(corners) - self._corners) == len(corners)

    def _offences(self) -> list[list[Letters]]:
        """Returns, for each offensive trace, the words that it runs through."""
        found = self._check.offences(self.draft, self.paths.values())
        self._budget.spend(len(found) * len(self.paths) * STEPS_PER_MICROSECOND)
        return [
            [word for word, path in self.paths.items() if not cells.isdisjoint(path)]
            for cells in map(set, found)
        ]

    def _beside(self, cells: Iterable[int]) -> list[Letters]:
        self._budget.spend((20 + len(self.paths)) * STEPS_PER_MICROSECOND)
        edge = {cell + offset for cell in cells for offset in (0, *self._around)}
        return [word for word, path in self.paths.items() if not edge.isdisjoint(path)]

    def make_room(self) -> None:
        beside = [word for word in self._beside(self._free) if word != self._spanning]
        count = self._random.randint(1, 2) if self._is_tight else self._random.randint(0, 1)
        for word in self._random.sample(beside, min(len(beside), count)):
            self._remove(word)

    def _remove(self, word: Letters) -> None:
        path = self.paths.pop(word)
        self.draft.erase_text(path)
        self._free.update(path)
        self._corners.difference_update(self._corners_on(path))

    def _corners_on(self, path: Sequence[int]) -> Iterator[int]:
        return (
            cell + after for cell, after in pairwise(path) if not self._is_straight(cell, after)
        )

    def _is_straight(self, cell: int, other: int) -> bool:
        return abs(other - cell) in (1, self.draft.stride)

    def _path(self, length: int, span: Span | None, targets: Sequence[int]) -> list[int] | None:
        """Grows a path at both ends. In a tight grid, it prefers cells with few free sides."""
        random, free = self._random, self._free
        self._budget.spend(
            (22 * length + len(free) // (1 if self._is_tight else 8)) * STEPS_PER_MICROSECOND
        )
        if len(free) < length:
            return None
        on_path: set[int] = set()
        taken: set[int] = set()  # These are the corners that this path passes.

        def openness(cell: int) -> float:
            ways = (cell + step in free and cell + step not in on_path for step in self._around)
            return (sum(ways) if self._is_tight else 0) + 1.8 * random.random()

        starts = span.starts if span else targets or sorted(free)
        path = [min(random.sample(starts, min(len(starts), 30)), key=openness)]
        on_path.update(path)
        while len(path) < length:
            steps = [
                (cell, sign)
                for end, sign in ((path[-1], 1), (path[0], -1))
                for cell in (end + sign * offset for offset in self._offsets)
                if cell in free and cell not in on_path
                if not any(c in taken or c in self._corners for c in self._corners_on((end, cell)))
            ]
            if span and all(map(span.steps_left.__getitem__, path)):
                # Until it gets across, a step must leave one end within reach of the far edge.
                spare = length - len(path) - 1
                steps = [
                    (cell, sign)
                    for cell, sign in steps
                    if min(span.steps_left[cell], span.steps_left[path[0 if sign > 0 else -1]])
                    <= spare
                ]
            if not steps:
                return None
            cell, sign = min(steps, key=lambda step: openness(step[0]))
            on_path.add(cell)
            taken.update(self._corners_on((path[-1 if sign > 0 else 0], cell)))
            path.insert(len(path) if sign > 0 else 0, cell)
        return path
