"""Measuring side by side, and printing the result."""

import importlib
from collections.abc import Callable, Sequence
from statistics import median
from time import perf_counter
from types import ModuleType

from service.solver.budget import Budget


def unlimited() -> Budget:
    return Budget(10**15)


def each(work: Callable[..., object], inputs: Sequence[object]) -> Callable[[], float]:
    """A measurement of the seconds that `work` takes for one input."""

    def measure() -> float:
        start = perf_counter()
        for item in inputs:
            work(item)
        return (perf_counter() - start) / len(inputs)

    return measure


def in_turns(*measurements: Callable[[], float], rounds: int = 9) -> list[float]:
    """The median of each. Taking turns spreads a busy machine's noise over all of them."""
    results = [[measure() for measure in measurements] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


def report(work: str, figures: str, value: float, *, least: float = 0, most: float = 0) -> None:
    met = value >= least if least else value <= most
    target = f"at least {least:g}" if least else f"at most {most:g}"
    print(f"  {work}: {value:.2f} ({target}: {'met' if met else 'MISSED'}); {figures}", flush=True)


def peer(module: str) -> ModuleType | None:
    try:
        return importlib.import_module(module)
    except ImportError:
        print(f"  skipped: {module} is not on PYTHONPATH")
        return None
