"""Throughput and latency, beside a bare FastAPI route."""

import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

from scripts.bench.load import API_KEY, Call, answer, bare_app, board_path, our_service, post, wrk
from scripts.bench.samples import STATES, TOO_HARD_BOARD, TOO_HARD_WORD
from scripts.bench.timing import in_turns, report
from scripts.servers import Server

HEAVY_CLIENTS = 24
LATENCY_SECONDS = 10


def rate(server: Server, calls: Sequence[Call], key: str = "") -> float:
    load = wrk(server, calls, 2, key=key)
    assert not load.failed
    return load.per_second


def searches_on(server: Server, boards: Sequence[str]) -> list[Call]:
    """For each board, its best word and a miss."""
    best = (answer(server, f"{board}/solve", {"limit": 1})["words"][0]["word"] for board in boards)
    return [
        (f"{board}/search", {"word": word})
        for board, hit in zip(boards, best, strict=True)
        for word in (hit, "stone")
    ]


def heavy_searches(server: Server) -> list[Call]:
    solve = (board_path(server, size=100, seed=1) + "/solve", {})
    search = (board_path(server, **TOO_HARD_BOARD) + "/search", {"word": TOO_HARD_WORD})
    return ([solve] * 5 + [search]) * (HEAVY_CLIENTS // 6)


def two_books(server: Server) -> list[Call]:
    orders = ({"words": STATES[:20], "seed": seed} for seed in range(200))
    boards = [answer(server, "/boards/generate", order)["id"] for order in orders]
    return [("/sheets", {"boards": boards})] * 2


def latency_beside(
    server: Server, searches: Sequence[Call], name: str, heavy: Sequence[Call], most: float
) -> None:
    """Each heavy call has a client that sends it over and over."""
    idle = wrk(server, searches, LATENCY_SECONDS)
    stop = Event()

    def keep_busy(call: Call) -> Counter[int]:
        statuses: Counter[int] = Counter()
        deadline = time.monotonic() + 3 * LATENCY_SECONDS
        while not stop.is_set() and time.monotonic() < deadline:
            status, _ = post(server, *call)
            statuses[status] += 1
            stop.wait(0.1 if status == 503 else 0)
        return statuses

    with ThreadPoolExecutor(len(heavy)) as threads:
        clients = threads.map(keep_busy, heavy)
        try:
            time.sleep(0.5)
            loaded = wrk(server, searches, LATENCY_SECONDS)
        finally:
            stop.set()
        statuses = dict(sum(clients, Counter()))
    # The better of two, since one noisy idle spell would flatter the ratio.
    idle = min(idle, wrk(server, searches, LATENCY_SECONDS), key=lambda load: load.p99)
    figures = (
        f"{loaded.p99 * 1e3:.1f} against {idle.p99 * 1e3:.1f} ms; {loaded.failed} of "
        f"{loaded.requests:,} failed; heavy answers {statuses}"
    )
    report(f"p99 of searches, beside {name} over idle", figures, loaded.p99 / idle.p99, most=most)


def conditional_resolves(server: Server) -> None:
    """Only the first registered of the 80 holds, so every condition on the key is tested."""
    combos = [
        {
            "keys": "escape" if n < 80 else f"ctrl+k f{n}",
            "text": f"command {n}",
            "when": f"textFocus && !readonly && (view == 'v{n}' || panel{n}) && count > 0",
        }
        for n in range(1200)
    ]
    answer(server, "/combos/bulk", {"keymap": "editor", "combos": combos})
    context = {"textFocus": True, "view": "v0", "count": 1}
    asked = {"keys": "escape", "keymap": "editor", "context": context}
    assert answer(server, "/combos/resolve", asked)["combo"]["text"] == "command 0"
    calls = ([("/combos/resolve", body)] for body in (asked, {"keys": "ctrl+k f1"}))
    slow, quick = in_turns(*(partial(rate, server, each) for each in calls), rounds=3)
    figures = f"{slow:,.0f} against {quick:,.0f} a second"
    report("time of a conditional resolve, over a plain one", figures, quick / slow, most=2)


def resolves_by_events(server: Server) -> None:
    """A Russian keyboard's events have the most spellings to try before the one that matches."""
    answer(server, "/combos", {"keys": "ctrl+k ctrl+c", "text": "comment"})
    typed = {"KeyK": "л", "KeyC": "с"}
    events = [{"key": key, "code": code, "ctrl": True} for code, key in typed.items()]
    assert answer(server, "/combos/resolve", {"events": events})["found"]
    bodies = ({"events": events}, {"keys": "ctrl+k ctrl+c"})
    calls = (partial(rate, server, [("/combos/resolve", body)]) for body in bodies)
    slow, quick = in_turns(*calls, rounds=3)
    figures = f"{slow:,.0f} against {quick:,.0f} a second"
    report("time of a resolve by events, over one by keys", figures, quick / slow, most=1.5)


def rates_beside_the_bare_route() -> None:
    with our_service() as server, bare_app() as bare:
        boards = [board_path(server, seed=seed) for seed in range(500)]
        combos = [{"keys": f"ctrl+k f{n}", "text": f"command {n}"} for n in range(400)]
        answer(server, "/combos/bulk", {"combos": combos})
        cases = [
            ("search", 0.6, searches_on(server, boards)),
            ("resolve", 0.6, [("/combos/resolve", {"keys": combo["keys"]}) for combo in combos]),
            ("roll", 0.45, [("/boards", {"ttl_seconds": 1})]),
            ("solve", 0.4, [(f"{board}/solve", {}) for board in boards]),
        ]
        baseline, *rates = in_turns(
            partial(rate, bare, [("/search", {"word": "stone"})]),
            *(partial(rate, server, calls) for _, _, calls in cases),
            rounds=5,
        )
    for (name, target, _), ours in zip(cases, rates, strict=True):
        figures = f"{ours:,.0f} against {baseline:,.0f} a second"
        report(f"{name}, over the bare route", figures, ours / baseline, least=target)


def what_zttp_gains() -> None:
    with our_service("zttp") as fast, our_service() as usual:
        calls = {
            s: searches_on(s, [board_path(s, seed=n) for n in range(200)]) for s in (fast, usual)
        }
        quick, slow = in_turns(*(partial(rate, *each) for each in calls.items()), rounds=3)
    print(f"  searches on zttp, over h11: {quick / slow:.2f}")


def guesses_beside_searches() -> None:
    """With API keys set, so a search sends a key and a player's guess sends none."""
    with our_service(api_keys=f"bench:{API_KEY}") as server:
        boards = [board_path(server, seed=seed) for seed in range(500)]
        searches = searches_on(server, boards)
        token_for = {f"{b}/search": answer(server, f"{b}/shares", {})["token"] for b in boards}
        guesses = [(f"/shares/{token_for[path]}/search", body) for path, body in searches]
        search, guess = in_turns(
            partial(rate, server, searches, API_KEY), partial(rate, server, guesses), rounds=5
        )
    figures = f"{guess:,.0f} against {search:,.0f} a second"
    report("time of a guess on a share, over a search", figures, search / guess, most=1.25)


def run() -> None:
    rates_beside_the_bare_route()
    what_zttp_gains()
    guesses_beside_searches()
    with our_service() as server:
        answer(server, "/combos", {"keys": "ctrl+k f1", "text": "plain"})
        conditional_resolves(server)
        resolves_by_events(server)
        boards = [board_path(server, seed=seed) for seed in range(500)]
        searches = searches_on(server, boards)
        latency_beside(server, searches, "heavy work", heavy_searches(server), most=10)
        latency_beside(server, searches, "two books", two_books(server), most=1.5)
