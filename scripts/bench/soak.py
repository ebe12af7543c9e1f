"""Memory over a million mixed requests."""

from scripts.bench.load import board_path, our_service, resident_bytes, wrk
from scripts.bench.timing import report

REQUESTS = 1_000_000
SPELL_SECONDS = 10
MOST_SPELLS = 90


def run() -> None:
    with our_service() as server:
        calls = []
        for n in range(200):
            board, keys = board_path(server, seed=n), f"ctrl+k f{n // 2}"
            calls += [
                ("/boards", {"ttl_seconds": 1}),
                ("/boards", {"rows": ["GATO", "NIÑO"], "ttl_seconds": 2}),
                (f"{board}/search", {"word": "stone", "dictionary": "en"}),
                (f"{board}/solve", {"dictionary": ("en", "es")[n % 2], "limit": 10}),
                ("/combos", {"keys": keys, "text": str(n), "replace": True}),
                ("/combos/resolve", {"keys": keys}),
                ("/combos/scan", {"keys": f"a {keys}"}),
            ]
        wrk(server, calls, 2 * SPELL_SECONDS)
        sizes, loads = [resident_bytes(server)], []
        while sum(load.requests for load in loads) < REQUESTS and len(loads) < MOST_SPELLS:
            loads.append(wrk(server, calls, SPELL_SECONDS))
            sizes.append(resident_bytes(server))
        requests, failed = sum(load.requests for load in loads), sum(load.failed for load in loads)
        figures = (
            f"{sizes[0] / 1e6:.0f} MB, then at most {max(sizes) / 1e6:.0f} MB, over "
            f"{requests:,} requests; {failed} failed"
        )
        report("memory, highest over warmed up", figures, max(sizes) / sizes[0], most=1.1)
