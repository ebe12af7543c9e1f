"""Runs the service under uvicorn."""

import copy
import ctypes
import gc
import platform
import re
import sys
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import LOGGING_CONFIG, STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from service.environment import server_settings
from service.limits import MIB

_GRACE_SECONDS = 30
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # They are defined in glibc's malloc.h.


class _Supervisor(Multiprocess):
    def terminate_all(self) -> None:
        """Closes the sockets first. Otherwise they accept connections that no worker takes."""
        for listener in self.sockets:
            listener.close()
        super().terminate_all()


def serve(options: Namespace) -> None:
    port, workers, root_path = options.port, options.workers, options.root_path
    settings = server_settings(options.data_file)
    if not 0 <= port <= 65535:
        raise SystemExit("--port is a number from 0 to 65535.")
    if not re.fullmatch(r"[\w./~-]*", root_path, re.ASCII):
        raise SystemExit("--root-path is a path such as /soup.")
    if workers < 1:
        raise SystemExit("--workers is at least 1.")
    if workers > 1 and settings.redis_url is None:
        raise SystemExit(
            "--workers above 1 needs LETTER_SOUP_REDIS_URL: "
            "with the memory store, each worker would see only its own boards and combos."
        )
    config = uvicorn.Config(
        f"{__name__}:{tuned_app.__name__}",
        factory=True,
        root_path=root_path and f"/{root_path.strip('/')}".rstrip("/"),
        host=options.host,
        port=port,
        workers=workers,
        http=_http_parser(options.http),
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        access_log=False,  # We write our own access log, which has the request's id.
        log_config=_log_config(options.access_log),
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    if workers > 1:
        _Supervisor(config, sockets=[config.bind_socket()]).run()
    else:
        server = uvicorn.Server(config)
        with suppress(KeyboardInterrupt):
            server.run()
        if not server.started:
            raise SystemExit(STARTUP_FAILURE)


def tuned_app() -> ASGIApp:
    """Tunes this process and returns the app. Merely importing the app must tune nothing."""
    gc.disable()  # What is imported lives on, so to look for garbage in it only slows the start.
    from service.app import app

    gc.freeze()  # Otherwise every full garbage collection would scan all of FastAPI's objects.
    gc.enable()
    sys.setswitchinterval(0.001)  # This bounds how long a busy thread can hold up the event loop.
    if platform.libc_ver()[0] == "glibc":
        # By default each thread has its own arena, and freed word lists never return to the system.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, MIB)
    return app


def _http_parser(wanted: str | None) -> str:
    """Always names a parser. uvicorn may pick httptools, which drops bodies in HTTP/2 offers."""
    has_zttp = find_spec("zttp") is not None
    if wanted == "zttp" and not has_zttp:
        raise SystemExit('--http zttp needs the extra `fast`: pip install ".[fast]"')
    return wanted or ("zttp" if has_zttp else "h11")


def _log_config(access_log: bool) -> dict[str, Any]:
    config = copy.deepcopy(LOGGING_CONFIG)
    config["formatters"]["default"] |= {
        "fmt": "%(asctime)s %(levelprefix)s %(message)s",
        "datefmt": "%Y-%m-%dT%H:%M:%S%z",
    }
    config["loggers"] |= {
        "letter_soup": {"handlers": ["default"], "level": "INFO", "propagate": False},
        "letter_soup.access": {"level": "INFO" if access_log else "WARNING"},
    }
    return config
