"""Servers under one set of uvicorn options, and wrk to load them."""

import http.client
import json
import mmap
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from scripts import servers

Call = tuple[str, object]  # A path to POST to, and the body.


class Load(NamedTuple):
    requests: int
    per_second: float
    p99: float
    failed: int


API_KEY = "bench"


@contextmanager
def our_service(parser: str = "h11", **settings: object) -> Iterator[servers.Server]:
    """It has the settings that users get, which include a data file."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"data_file": Path(folder) / "bench.db"} | settings
        with servers.service("--no-access-log", "--http", parser, **settings) as server:
            yield server


def resident_bytes(server: servers.Server) -> int:
    """Adds up the server and its worker processes."""
    total, pids = 0, [str(server.process.pid)]
    for pid in pids:
        with suppress(OSError):  # A worker or a thread may end at any moment.
            total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * mmap.PAGESIZE
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                pids += children.read_text().split()
    return total


@contextmanager
def watching_memory(server: servers.Server) -> Iterator[list[int]]:
    """Yields a list to which the resident bytes are added 20 times a second."""
    sizes, stop = [resident_bytes(server)], Event()

    def watch() -> None:
        while not stop.wait(0.05):
            sizes.append(resident_bytes(server))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(watch)
        try:
            yield sizes
        finally:
            stop.set()


def bare_app(parser: str = "h11") -> servers.Server:
    port = servers.free_port()
    app = "scripts.bench.bare:app"
    command = [sys.executable, "-m", "uvicorn", app, "--port", port, "--no-access-log"]
    command += ["--http", parser]
    return servers.Server(command, port, servers.environment())


def post(server: servers.Server, path: str, body: object) -> tuple[int, bytes]:
    """With the standard library's client, which takes less of the CPU from the server."""
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {API_KEY}"}
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    try:
        connection.request("POST", path, json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def answer(server: servers.Server, path: str, body: object) -> Any:
    status, content = post(server, path, body)
    assert status < 300, content
    return json.loads(content)


def board_path(server: servers.Server, **fields: object) -> str:
    return f"/boards/{answer(server, '/boards', fields)['id']}"


def wrk(
    server: servers.Server,
    calls: Sequence[Call],
    seconds: int,
    connections: int = 16,
    key: str = "",
) -> Load:
    """Sends the calls in rotation, with the API key if there is one."""
    if not shutil.which("wrk"):
        raise SystemExit("This part needs wrk.")
    with tempfile.NamedTemporaryFile("w") as listing:
        listing.writelines(f"{path} {json.dumps(body)}\n" for path, body in calls)
        listing.flush()
        script = Path(__file__).with_name("rotate.lua")
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "10s", "-s", script]
        printed = subprocess.check_output(
            ["wrk", *options, server.url, "--", listing.name, key], text=True
        )
    requests, microseconds, p99, failed = map(int, printed.split()[-4:])
    return Load(requests, requests / microseconds * 1e6, p99 / 1e6, failed)
