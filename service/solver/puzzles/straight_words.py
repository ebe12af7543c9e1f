"""Lays words in straight lines, crossing where that helps."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from service.solver.boards.area import Area
from service.solver.boards.board import MAX_LISTED_WORDS
from service.solver.boards.grid import Directions, longest_line
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.puzzles.draft import Attempt, Draft, Letters, Watchlist
from service.solver.puzzles.hiding import Secret
from service.solver.puzzles.placement import Style, place_words

_LOOSE = Style(tight=False, slack=0)
_TIGHT = Style(tight=True, slack=1)
_TIGHTEST = Style(tight=True, slack=MAX_LISTED_WORDS)
_LOOSE_UP_TO = 0.6  # With more letters per cell than this, words must cross in order to fit.
LOOSE_ATTEMPTS = 4
EVEN_ATTEMPTS = 20


def straight_attempts(
    words: Sequence[Letters],
    area: Area,
    directions: Directions,
    unfit: Watchlist,
    random: Random,
    budget: Budget,
    secret: Secret | None,
) -> Iterator[Attempt]:
    """Yields attempts without end, unless all that is left out is too long for any line."""
    longest = longest_line(area.height, area.width, directions)
    budget.spend(sum(map(len, words)) * STEPS_PER_MICROSECOND)
    watchlist = unfit.with_listed(words)
    is_roomy = sum(map(len, words)) <= _LOOSE_UP_TO * len(area.cells)
    # Long words go first. A word that is left out goes earlier in the next attempt.
    urgency = {word: float(len(word)) for word in words if len(word) <= longest}
    for attempt in count():
        is_loose = is_roomy and attempt < LOOSE_ATTEMPTS
        style = _LOOSE if is_loose else _TIGHT if attempt < EVEN_ATTEMPTS else _TIGHTEST
        order = sorted(urgency, key=lambda word: -urgency[word] - random.random())
        draft = Draft(area, directions, watchlist, budget)
        spots = place_words(order, draft, directions, style, random, budget, secret)
        paths = {
            w: cells[:: 1 if draft.offset_of[way] > 0 else -1] for w, (way, cells) in spots.items()
        }
        yield Attempt(draft, paths, {word: spot.direction for word, spot in spots.items()})
        if len(spots) == len(order) < len(words):
            return
        for word in urgency.keys() - spots.keys():
            urgency[word] += 1
