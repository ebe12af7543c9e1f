"""Searches each route's inputs for the requests that cost the most.

`make bench ARGS="audit:solve_board,score_board"` gives all the time to those operations.
"""

import asyncio
import multiprocessing
from statistics import median
from time import monotonic

from scripts.bench.audit import boards, combos, puzzles
from scripts.bench.audit.climb import Trial, climb
from scripts.bench.audit.inputs import LANGUAGES, Scenario
from scripts.bench.audit.meter import PATIENCE_SECONDS, Meter
from scripts.bench.samples import TOO_HARD_BOARD, TOO_HARD_WORD
from scripts.bench.timing import report
from service.app import create_app
from service.dictionaries import shipped
from service.dictionaries.index_cache import index_cache
from service.settings import Settings

SECONDS = 150
SCENARIOS = boards.SCENARIOS | combos.SCENARIOS | puzzles.SCENARIOS
# These run in a worker process, whose deadline and memory cap leave nothing to audit.
IN_A_WORKER = {
    "import_board",
    "import_words",
    "upload_dictionary",
    "resolve_batch",
    "draw_board",
    "print_sheet",
    "print_book",
}
# What these cost depends on how much is stored, and not on their input. See the part `store`.
OF_THE_STORE = {"list_boards", "list_shares", "get_usage"}


def run(*operations: str) -> None:
    paths = create_app().openapi()["paths"].values()
    in_spec = {operation["operationId"] for path in paths for operation in path.values()}
    in_spec -= IN_A_WORKER | OF_THE_STORE
    if odd := (in_spec ^ set(SCENARIOS)) | (set(operations) - in_spec):
        raise SystemExit(f"Not both in the spec and in a scenario: {', '.join(sorted(odd))}")
    for words in shipped.DICTIONARIES.values():
        if words.language in LANGUAGES:  # A process loads a list once, so no request is to blame.
            index_cache(Settings().max_cache_bytes).put(words, words.load())

    budget_seconds = _in_a_new_process(_spent_budget, seconds=0)
    print(f"  a spent budget: {budget_seconds:.2f} s")
    # Those with no known costly input go first, and leave their spare time to the others.
    waiting = sorted(operations or SCENARIOS, key=lambda name: len(SCENARIOS[name].starts))
    deadline = monotonic() + SECONDS
    while waiting:
        seconds = max(deadline - monotonic(), 0) / sum(_weight(SCENARIOS[n]) for n in waiting)
        name = waiting.pop(0)
        try:
            trials = _in_a_new_process(_audit, name, seconds=seconds * _weight(SCENARIOS[name]))
        except multiprocessing.TimeoutError:
            print(f"{name}: MISSED; the event loop never came back")
        else:
            _report(name, trials, budget_seconds)


def _weight(scenario: Scenario) -> int:
    return 1 + 3 * len(scenario.starts)


def _in_a_new_process(work, *arguments, seconds: float):
    """So that first uses are measured, and a job that never ends spoils no other figures."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply_async(work, (*arguments, seconds)).get(seconds + 10 * PATIENCE_SECONDS)


def _spent_budget(_: float) -> float:
    async def measure() -> float:
        async with Meter() as meter:
            board = (await meter.post("/boards", json=TOO_HARD_BOARD)).headers["location"]
            search = meter.build_request("POST", f"{board}/search", json={"word": TOO_HARD_WORD})
            return (await meter.measure(search)).seconds

    return median(asyncio.run(measure()) for _ in range(3))


def _audit(name: str, seconds: float) -> list[Trial]:
    return asyncio.run(climb(SCENARIOS[name], name, seconds))


def _report(name: str, trials: list[Trial], budget_seconds: float) -> None:
    print(f"{name}, {len(trials)} requests")
    if not any(trial.cost.status < 400 for trial in trials):
        print("  MISSED: no request succeeded, so the scenario may be out of date")
    for trial in trials:
        if trial.cost.failed:
            print(f"  MISSED: a server error, or no answer in {PATIENCE_SECONDS} s; {trial}")
    if trials:
        worst = max(trials, key=Trial.step_time)
        print(f"  ns a step: {worst.step_time() * 1e9:.0f}; {worst}")
        worst = max(trials, key=Trial.request_time)
        report("budgets", str(worst), worst.request_time() / budget_seconds, most=1.5)
        worst = max(trials, key=Trial.hold)
        report("ms on the loop", str(worst), worst.hold() * 1e3, most=50)
