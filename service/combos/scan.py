"""Finds combos in a stream of key presses, from the left and never overlapping."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from service.combos.keymap import Combo
from service.combos.keys import NO_KEY, Keys, is_modifiers_only, parse_stream
from service.combos.layers import Layer, leader_at
from service.combos.notations import KeyReader
from service.combos.presses import Press, Spellings, best_active_spelling, known_spellings, press_of
from service.combos.resolve import Preference
from service.errors import InvalidRequest
from service.solver.budget import STEPS_PER_MICROSECOND, Budget

MAX_STROKES = 50_000

_NODE_STEPS = STEPS_PER_MICROSECOND // 3
_VISITS_PER_PAYMENT = 1000  # Paying for each visit would be slow, so they are paid in batches.


class Timing(NamedTuple):
    times: Sequence[float] | None = None
    timeout: float = 1000  # A longer gap between two strokes of a combo breaks it.
    final: bool = True  # False if more presses may follow.


class Occurrence(NamedTuple):
    combo: Combo
    start: int
    end: int


def read_stream(keys: str | Sequence[str], reader: KeyReader, budget: Budget) -> list[Press]:
    budget.spend(reader.steps_to_read(keys))
    by_code = reader.notation == "code"
    if by_code and not isinstance(keys, str):  # A virtual keyboard's keys have an empty code.
        keys = [item + NO_KEY if item[-1:] in ("", "+") else item for item in keys]
    if isinstance(keys, str) or reader.notation:
        strokes = reader.read(keys, MAX_STROKES, min_strokes=0)
    else:
        strokes = parse_stream(list(map(reader.for_platform, keys)), MAX_STROKES)
    budget.spend(len(distinct := set(strokes)) * 10 * STEPS_PER_MICROSECOND)
    presses = {each: press_of(each, is_a_place=by_code, in_a_stream=True) for each in distinct}
    return list(map(presses.__getitem__, strokes))


def scan(
    presses: Sequence[Press],
    timing: Timing,
    prefer: Preference,
    layers: Sequence[Layer],
    budget: Budget,
) -> tuple[list[Occurrence], int]:
    """Returns the occurrences, and the index from which more presses could change the result."""
    budget.spend(len(presses) * STEPS_PER_MICROSECOND)
    times = _checked(timing.times, len(presses))
    if prefer == "precedence":
        found, unfinished = _by_precedence(presses, times, timing.timeout, layers)
        return found, len(presses) if timing.final else unfinished
    stream = _Stream(presses, times, timing, budget)
    found = []
    start = 0
    while start < len(presses):
        longest, undecided = stream.longest_from(start, layers, budget)
        if undecided:
            break
        if longest:
            found.append(longest)
        start = longest.end if longest else start + 1
    return found, start


def _by_precedence(
    presses: Sequence[Press], times: Sequence[float], timeout: float, layers: Sequence[Layer]
) -> tuple[list[Occurrence], int]:
    """Goes as VS Code does: it never looks back, and a press that breaks a chord is used up.

    Returns the occurrences, and where the chord that is still waiting starts.
    """
    found = []
    chord: Spellings = {}  # It has the spellings of the presses that wait for another.
    start = last = 0
    for at, press in enumerate(presses):
        taken = [press._replace(is_skippable=False)] if press.is_skippable else [press]
        if chord and times[at] > times[last] + timeout:
            chord = {}
        keys = best_active_spelling(spellings := known_spellings(taken, layers, chord), layers)
        if not keys and chord and all(map(is_modifiers_only, next(iter(chord)))):
            # The modifier was on its way to this key, and started no chord such as Shift Shift.
            keys, chord = (
                best_active_spelling(spellings := known_spellings(taken, layers), layers),
                {},
            )
        if not (leader := keys and leader_at(keys, layers)):
            chord = chord if press.is_skippable else {}
            continue
        start, last, chord = start if chord else at, at, spellings
        if leader.keys == keys:
            found.append(Occurrence(leader, start, at + 1))
            chord = {}
    return found, start if chord else len(presses)


class _Stream:
    def __init__(
        self, presses: Sequence[Press], times: Sequence[float], timing: Timing, budget: Budget
    ) -> None:
        self._presses, self._times, self._timeout = presses, times, timing.timeout
        # `_ahead[i]` maps each stroke that a combo could take next to its first index from i on.
        # Lone modifiers may be skipped, so it holds those and the first stroke after them. This
        # keeps the scan linear while a held modifier repeats.
        self._ahead: list[dict[str, int]] = [{}]
        for at in reversed(range(len(presses))):
            beyond = self._ahead[-1] if presses[at].is_skippable else {}
            if beyond:
                budget.spend(len(beyond) * _NODE_STEPS)
            self._ahead.append(beyond | dict.fromkeys(presses[at].spellings, at))
        self._ahead.reverse()
        # A press that came in time, has one spelling and can't be skipped leaves no choice.
        self._certain = [
            press.recorded
            if len(press.spellings) == 1
            and not press.is_skippable
            and times[at] <= times[at - 1] + timing.timeout
            else ""
            for at, press in enumerate(presses)
        ] + [""]
        self._has_choices = any(len(press.spellings) > 1 for press in presses)
        # From this index on there are only modifiers, so the next real stroke is yet to come.
        self._open_from = len(presses) + timing.final
        while not timing.final and self._open_from and presses[self._open_from - 1].is_skippable:
            self._open_from -= 1

    def longest_from(
        self, start: int, layers: Sequence[Layer], budget: Budget
    ) -> tuple[Occurrence | None, bool]:
        """Returns the best combo at `start`, and whether more presses could change it."""
        times, timeout, ahead, open_from = self._times, self._timeout, self._ahead, self._open_from
        certain, spellings, best = self._certain, self._presses[start].spellings, None
        best_rank = (0, 0)
        visits = len(layers) * len(spellings)
        for layer in layers:
            firsts = map(layer.keymap.root.children.get, spellings)
            reached = [(first, start + 1) for first in firsts if first]
            while reached:
                node, end = reached.pop()
                while not node.combos and (child := node.children.get(certain[end])):
                    node, end, visits = child, end + 1, visits + 1
                visits += 3 + len(ahead[end]) // 4
                if visits > _VISITS_PER_PAYMENT:
                    budget.spend(visits * _NODE_STEPS)
                    visits = 0
                combo, children = node.combos and layer.winner(node), node.children
                if (
                    combo
                    and (end, len(combo.keys)) > best_rank
                    and self._is_meant(combo.keys, start, layers)
                ):
                    best, best_rank = Occurrence(combo, start, end), (end, len(combo.keys))
                deadline = times[end - 1] + timeout
                taken = []
                for stroke, at in ahead[end].items():
                    child = children.get(stroke)
                    if child and times[at] <= deadline:
                        reached.append((child, at + 1))
                        taken.append(stroke)
                if (
                    end >= open_from
                    and times[-1] <= deadline
                    and any(
                        stroke not in taken and layer.has_active_combo(child)
                        for stroke, child in node.sorted_children()
                    )
                ):
                    return None, True
        budget.spend(visits * _NODE_STEPS)
        return best, False

    def _is_meant(self, keys: Keys, start: int, layers: Sequence[Layer]) -> bool:
        """Tells whether resolve would spell the presses that `keys` took in the same way."""
        if not self._has_choices:
            return True
        taken, end = [], start
        for stroke in keys:
            end = self._ahead[end][stroke] + 1
            taken.append(self._presses[end - 1]._replace(is_skippable=False))
        return best_active_spelling(known_spellings(taken, layers), layers) == keys


def _checked(times: Sequence[float] | None, count: int) -> Sequence[float]:
    if times is None:
        return [0] * count
    if len(times) != count:
        raise InvalidRequest("times_do_not_match", "times_ms", strokes=count, times=len(times))
    for at, (earlier, later) in enumerate(pairwise(times), 1):
        if later < earlier:
            raise InvalidRequest("time_goes_back", "times_ms", at)
    return times
