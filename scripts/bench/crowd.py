"""The most memory that requests inside the default limits make a server and its workers take."""

import json
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import httpx

from scripts.bench.load import our_service, watching_memory
from scripts.bench.samples import random_lines
from scripts.bench.timing import report
from service.limits import MIB

SECONDS = 90
KEYS = ("one", "two")


def bulk_body(keymap: str) -> bytes:
    combos = [{"keys": f"K{n}", "text": "t"} for n in range(60_000)]
    return json.dumps({"keymap": keymap, "combos": combos}).encode()


def batch_file() -> bytes:
    definitions = b"".join(b"X%d Y\ntext %d\n" % (n, n) for n in range(1_000_000))
    lookups = b"".join(b"Y X%d\n" % n for n in range(1_000_000))
    return b"1000000\n" + definitions + b"1000000\n" + lookups


def run() -> None:
    names = ",".join(f"{key}:{key}" for key in KEYS)
    with our_service(api_keys=names) as server, ExitStack() as stack:

        def client(key: str) -> httpx.Client:
            headers = {"authorization": f"Bearer {key}"}
            return httpx.Client(base_url=server.url, headers=headers, timeout=300)

        with client(KEYS[0]) as api:
            large = "/boards/" + api.post("/boards", json={"size": 256, "seed": 1}).json()["id"]
            for dictionary in api.get("/dictionaries").json()["dictionaries"]:
                api.head(f"/dictionaries/{dictionary['name']}/words")
            for number in range(4):
                api.post("/combos/bulk", content=bulk_body(f"map{number}"))
        for _ in range(30):  # These never read their answers.
            silent = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            silent.sendall(
                f"POST {large}/solve HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {KEYS[0]}\r\n"
                'Content-Length: 18\r\n\r\n{"limit": 1000000}'.encode()
            )
        calls = [
            ("PUT", "/dictionaries/long", random_lines(32 * MIB, 256)),
            ("PUT", "/dictionaries/short", random_lines(32 * MIB, 8)),
            ("POST", "/combos/batch", batch_file()),
            ("POST", "/combos/bulk", bulk_body("more")),
            ("POST", "/boards", b'{"rows": [' + b"[]," * 690_000 + b"[]]}"),
            ("POST", f"{large}/solve", b'{"limit": 1000000}'),
            ("GET", f"{large}/image", b""),
        ]
        deadline = time.monotonic() + SECONDS

        def keep_calling(number: int) -> Counter[int]:
            statuses: Counter[int] = Counter()
            with client(KEYS[number % 2]) as api:
                for turn in count(number):
                    if time.monotonic() > deadline:
                        break
                    method, path, body = calls[turn % len(calls)]
                    statuses[api.request(method, path, content=body).status_code] += 1
                    time.sleep(0.2)
            return statuses

        with watching_memory(server) as sizes, ThreadPoolExecutor(21) as threads:
            statuses = dict(sum(threads.map(keep_calling, range(21)), Counter()))
        figures = f"{max(sizes) / MIB:.0f} MiB with its workers; {statuses}"
        report("MiB in the server at its peak", figures, server.memory("VmHWM") / MIB, most=1024)
