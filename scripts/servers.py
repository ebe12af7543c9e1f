"""Starts real servers on free loopback ports, for the tests and the benchmark."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "service.cli"]
REDIS_SERVER = os.environ.get("REDIS_SERVER", "redis-server")  # It can be Valkey's too.
_START_SECONDS = 30


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(**settings: object) -> dict[str, str]:
    """This process's environment, with these settings in place of any that it has."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("LETTER_SOUP_")}
    return inherited | {f"LETTER_SOUP_{k.upper()}": str(v) for k, v in settings.items()}


class Server:
    def __init__(
        self, command: Sequence[object], port: int, env: Mapping[str, str], folder: Path = ROOT
    ) -> None:
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self._command = [str(part) for part in command]
        self._options = {"env": env, "cwd": folder, "stderr": subprocess.STDOUT}

    def __enter__(self) -> "Server":
        self._log = tempfile.TemporaryFile("a+b")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
        self._log.close()

    def start(self) -> None:
        self.process = subprocess.Popen(self._command, stdout=self._log, **self._options)
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.005)
        self.kill()
        raise RuntimeError(f"{self._command} did not start:\n{self.log}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def memory(self, field: str = "VmRSS") -> int:
        """In bytes. Linux only."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return 1024 * int(status.split(f"{field}:")[1].split()[0])


def service(*flags: str, wrapper: Sequence[str] = (), **settings: object) -> Server:
    """It runs on h11, as a plain install does, and has no data file, unless told otherwise."""
    port = free_port()
    command = [*wrapper, *COMMAND, "serve", "--port", port, "--http", "h11", *flags]
    return Server(command, port, environment(**{"data_file": "none"} | settings))


@contextmanager
def redis(*options: str) -> Iterator[Server]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        command = [REDIS_SERVER, "--bind", "127.0.0.1", "--port", port, "--save", "", *options]
        with Server(command, port, os.environ, Path(folder)) as server:
            server.url = f"redis://127.0.0.1:{port}/0"
            yield server
