"""A whole process: its start, its memory, and single requests."""

import compileall
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase
from time import perf_counter

import httpx

import service
from scripts.bench.load import (
    answer,
    bare_app,
    board_path,
    our_service,
    resident_bytes,
    watching_memory,
)
from scripts.bench.timing import in_turns, report
from service.dictionaries import shipped
from service.languages import LANGUAGES


def start_and_solve() -> float:
    start = perf_counter()
    with our_service() as server:
        answer(server, board_path(server, language="es") + "/solve", {})
        return perf_counter() - start


def start_bare() -> float:
    start = perf_counter()
    with bare_app() as server:
        answer(server, "/search", {"word": "cat"})
        return perf_counter() - start


def orders(api: httpx.Client, solve_seconds: float) -> None:
    goals = {"min_common_words": 60, "max_common_words": 80, "use_every_tile": True}
    words = [w for w in shipped.ShippedList("en", "common").words() if 8 <= len(w) <= 12]
    spellable = [
        word
        for word in Random(1).sample(words, 400)
        if api.post("/boards", json={"contains": word}).is_success
    ]
    responses = [
        api.post(
            "/boards",
            json=goals | {"contains": word, "family_friendly": True, "seed": seed},
            timeout=60,
        )
        for seed, word in enumerate(spellable)
    ]
    met = sum(response.is_success for response in responses)
    figures = f"{met} of {len(spellable)}"
    report("boards to order, met in 100", figures, 100 * met / len(spellable), least=98)
    seconds = median(response.elapsed.total_seconds() for response in responses)
    report(
        "board to order, over a solve", f"{seconds * 1e3:.1f} ms", seconds / solve_seconds, most=10
    )


def uploads(api: httpx.Client) -> None:
    latin = "".join(shipped.ShippedList("es").load().text()).lower()
    cyrillic = latin.translate(str.maketrans(ascii_lowercase + "ñ", "абцдефгхийклмнопщрстувшжызю"))

    def upload(text: str) -> float:
        response = api.put("/dictionaries/large", content=text, timeout=60)
        return response.raise_for_status().elapsed.total_seconds()

    slow, quick = in_turns(partial(upload, cyrillic), partial(upload, latin), rounds=3)
    figures = f"{slow:.2f} against {quick:.2f} s"
    report("upload, Cyrillic over Latin", figures, slow / quick, most=2)


def run() -> None:
    # Installing compiles a package, as it did FastAPI. A checkout may have no bytecode yet.
    compileall.compile_dir(Path(service.__file__).parent, quiet=1)
    ours, bare = in_turns(start_and_solve, start_bare, rounds=7)
    report(
        "start to first Spanish solve, over bare",
        f"{ours:.2f} against {bare:.2f} s",
        ours / bare,
        most=1.6,
    )
    with our_service() as server, httpx.Client(base_url=server.url) as api:
        for language in ("en", "es"):
            answer(server, board_path(server, language=language) + "/solve", {})
        report("MB resident with en and es", "settled", resident_bytes(server) / 1e6, most=100)
        answer(server, "/words/import", ["cat"])
        print(f"  MB resident with a worker too: {resident_bytes(server) / 1e6:.0f}")

        def seconds(path: str, **body: object) -> float:
            return api.post(path, json=body).raise_for_status().elapsed.total_seconds()

        pairs = [
            (
                seconds("/boards", seed=n, min_words=400),
                seconds(board_path(server, seed=n) + "/solve"),
            )
            for n in range(201)
        ]
        targeted, solve = map(median, zip(*pairs, strict=True))
        figures = f"{targeted * 1e3:.2f} against {solve * 1e3:.2f} ms"
        report("roll with min_words 400, over a solve", figures, targeted / solve, most=20)
        orders(api, solve)
        uploads(api)
    with our_service() as server, watching_memory(server) as sizes:
        codes = filter(LANGUAGES.__contains__, shipped.DICTIONARIES)
        solves = [board_path(server, language=code) + "/solve" for code in codes]

        def timed(path: str) -> float:
            start = perf_counter()
            answer(server, path, {})
            return perf_counter() - start

        first, again = max(map(timed, solves)), max(map(timed, solves))
        peak = (
            f"peak {max(sizes) / 1e6:.0f} MB; the slowest first solve took "
            f"{first * 1e3:.0f} ms, and the slowest second {again * 1e3:.0f} ms"
        )
        report("MB resident after all 15 languages", peak, resident_bytes(server) / 1e6, most=130)
