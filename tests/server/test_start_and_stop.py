import errno
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from scripts import servers
from scripts.bench.samples import TOO_HARD_BOARD, TOO_HARD_WORD
from tests.support import eventually, new_board, ok, refused, search


def serve(*flags, **settings):
    command = [*servers.COMMAND, "serve", "--port", str(servers.free_port())]
    command += ["--data-file", "none", *flags]
    return subprocess.run(
        command, env=servers.environment(**settings), capture_output=True, text=True, timeout=30
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("max_grid_side", "many"),
        ("max_steps", "0"),
        ("redis_url", "http://:hunter2@127.0.0.1"),
        ("redis_url", "redis://:hunter2@127.0.0.1:port"),
        ("redis_url", "redis://:hunter2@127.0.0.1?socket_timeout=soon"),
        ("api_keys", "hunter2"),
        ("api_keys", "a:hunter2,b:hunter2"),
        ("api_keys", "a b:hunter2"),
        ("api_keys", " , "),
        ("cors_origins", "example.com"),
    ],
)
def test_a_bad_setting_stops_start_up_with_one_line(name, value):
    result = serve(**{name: value})
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith(f"LETTER_SOUP_{name.upper()}: ")
    assert "hunter2" not in line


def test_workers_need_redis_and_a_misspelt_setting_is_pointed_out():
    result = serve("--workers", "2", redis_uri="redis://127.0.0.1")
    hint, refusal = result.stderr.splitlines()
    assert result.returncode == 1
    assert "Is it LETTER_SOUP_REDIS_URL?" in hint
    assert "each worker would see only its own" in refusal


def test_workers_share_redis(redis_url):
    with servers.service("--workers", "2", redis_url=redis_url) as server:
        try:
            board = ok(httpx.post(f"{server.url}/boards", timeout=30), 201)
            assert all(
                ok(httpx.get(f"{server.url}/boards/{board['id']}")) == board for _ in range(10)
            )
        finally:
            server.process.terminate()
            server.process.wait(30)


def test_the_log_has_request_ids_and_no_keys():
    with servers.service(api_keys="red:hunter2") as server:
        for key in ("hunter2", "hunter3"):
            response = httpx.get(f"{server.url}/dice", headers={"authorization": f"Bearer {key}"})
            assert (
                f"{response.headers['x-request-id']} GET /dice {response.status_code}" in server.log
            )
        assert "hunter" not in server.log


def test_a_full_queue_refuses_heavy_work_serves_light_work_and_drains_on_shutdown():
    with (
        servers.service(heavy_threads=1, max_heavy_waiting=1) as server,
        httpx.Client(base_url=server.url, timeout=60) as api,
        ThreadPoolExecutor(3) as threads,
    ):
        url = f"/boards/{new_board(api, **TOO_HARD_BOARD)['id']}/search"
        heavy = [threads.submit(api.post, url, json={"word": TOO_HARD_WORD}) for _ in range(3)]
        eventually(lambda: any(request.done() for request in heavy))
        assert search(api, new_board(api, ["CAT"]), "cat")["found"]
        assert sum(request.done() for request in heavy) == 1
        server.process.send_signal(signal.SIGTERM)
        first, second, turned_away = sorted(
            (r.result() for r in heavy), key=lambda r: r.status_code
        )
        refused(first, 422, "too_hard")
        refused(second, 422, "too_hard")
        refused(turned_away, 503, "busy")
        assert turned_away.headers["retry-after"] == "1"
        server.process.wait(30)
        assert "shutdown complete" in server.log


def test_while_workers_finish_new_connections_are_refused(redis_url):
    def is_refused():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) == errno.ECONNREFUSED

    with (
        servers.service("--workers", "2", redis_url=redis_url) as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as slow,
    ):
        try:
            eventually(lambda: server.log.count("startup complete") == 2)
            slow.sendall(b"POST /boards HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n")
            slow.sendall(b"Expect: 100-continue\r\n\r\n")
            assert slow.recv(100).startswith(b"HTTP/1.1 100")
        finally:
            server.process.terminate()
        eventually(is_refused)
        slow.sendall(b"{}")
        assert slow.recv(100).startswith(b"HTTP/1.1 201")
        server.process.wait(30)
