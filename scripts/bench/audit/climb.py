"""Climbs from known and random inputs to costlier ones, by drawing a few choices again."""

import reprlib
from contextlib import suppress
from random import Random
from time import monotonic
from typing import NamedTuple

import httpx

from scripts.bench.audit.inputs import Choices, Scenario
from scripts.bench.audit.meter import Cost, Meter
from service.solver.budget import STEPS_PER_MILLISECOND

_MOST_TRIES = 400
_SMALL_BYTES = 65_536
_FREE_STEPS = 2 * STEPS_PER_MILLISECOND  # Nobody counts the routing and parsing of a small request.


class Trial(NamedTuple):
    choices: dict[str, object]
    size: int
    is_file: bool
    cost: Cost

    def step_time(self) -> float:
        """The limit on a body's size pays for parsing it, at a few steps a byte."""
        return self.cost.seconds / (self.cost.steps + _FREE_STEPS + 5 * self.size)

    def request_time(self) -> float:
        return 0 if self.is_file and self.size > _SMALL_BYTES else self.cost.seconds

    def hold(self) -> float:
        return 0 if self.size > _SMALL_BYTES else self.cost.hold

    def __str__(self) -> str:
        given = (f"{name}={reprlib.repr(value)}" for name, value in self.choices.items() if value)
        outcome = f"{self.cost.status} in {self.cost.seconds * 1e3:.0f} ms for {self.size:,} bytes"
        return " ".join([outcome, *given])


async def climb(scenario: Scenario, seed: str, seconds: float) -> list[Trial]:
    """Every known start is tried, however long that takes."""
    random, deadline = Random(seed), monotonic() + seconds
    trials: list[Trial] = []
    starts = list(scenario.starts) or [{}]
    async with Meter() as meter:
        for _ in range(_MOST_TRIES):
            if starts:
                choices = Choices(starts.pop(0))
            elif monotonic() < deadline:
                choices = Choices(_some_of_a_worst(trials, random), random)
            else:
                break
            with suppress(httpx.HTTPStatusError):  # The set-up was refused.
                trials.append(await _try(scenario, choices, meter))
            if not choices.made or (trials and trials[-1].cost.is_endless):
                break
    return trials


async def _try(scenario: Scenario, choices: Choices, meter: Meter) -> Trial:
    await meter.delete("/combos?keymap=default")
    request = await scenario.prepare(meter, choices)
    size = len(request.content) + len(request.url.raw_path)
    is_file = "content-type" not in request.headers
    return Trial(choices.made, size, is_file, await meter.measure(request))


def _some_of_a_worst(trials: list[Trial], random: Random) -> dict[str, object]:
    """The choices to keep. Now and then it is none, so as to leave a local peak."""
    if not trials or random.random() < 0.3:
        return {}
    worst = max(trials, key=random.choice([Trial.step_time, Trial.request_time, Trial.hold]))
    redrawn = random.choices(list(worst.choices), k=3)
    return {name: value for name, value in worst.choices.items() if name not in redrawn}
