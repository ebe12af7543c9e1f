"""What tests of several parts share."""

import io
import os
import re
import shutil
import time
import zipfile
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import httpx
import openpyxl
import pytest
import redis
from anyio.from_thread import start_blocking_portal

from scripts.servers import ROOT
from service.app import _services, create_app
from service.settings import Settings
from service.solver import kernel
from service.store.protocols import Clock

FIGURE = "AQAZPVA ZIXNSLB XARTOJF DIRARAT RDQÑAYI ETTJGNL DRAHUBX INOTARP LRWOOYT OSNAVNI".split()  # noqa: SIM905
BATCH = "4\nCTRL SHIFT ESC \nopen task manager \nCTRL S\nsave\nDEL\nerase\nDELETE\nremove file\n6 \nCTRL S\nESC CTRL SHIFT\nS CTRL \nCTRL\nDELETE\nDEL"  # noqa: E501
BATCH_ANSWERS = ["save", "open task manager", "save", None, "remove file", "erase"]

needs_compiled = pytest.mark.skipif(not kernel.COMPILED, reason="needs the compiled kernel")


class _Blocking(httpx.BaseTransport):
    """Lets plain, and threaded, tests call the app on its one event loop."""

    def __init__(self, app, portal):
        self._transport = httpx.ASGITransport(app, raise_app_exceptions=False)
        self._portal = portal

    def handle_request(self, request):
        return self._portal.call(self._send, request)

    async def _send(self, request):
        sent = httpx.Request(
            request.method, request.url, headers=request.headers, content=request.read()
        )
        response = await self._transport.handle_async_request(sent)
        raw = b"".join([piece async for piece in response.aiter_raw()])
        return httpx.Response(response.status_code, headers=response.headers, content=raw)


def in_process(**settings):
    return client_of(create_app(Settings(**settings)))


@contextmanager
def client_of(app):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(app.router.lifespan_context(app)),
        httpx.Client(transport=_Blocking(app, portal), base_url="http://test") as client,
    ):
        client.app, client.portal = app, portal
        yield client


def reopen(api, **settings):
    """Gives the app a new store, which has only what the old one's data file holds."""
    old = api.app.state.services.store
    old.ledger.file.close()
    with patch.object(Clock, "now", return_value=old.clock.now()):
        api.app.state.services = _services(Settings(**settings))
    if "now" in vars(old.clock):  # The test has moved it.
        api.app.state.services.store.clock.now = old.clock.now


def reopening(api, **settings):
    api.event_hooks["request"].append(lambda _: reopen(api, **settings))
    return api


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response, status, code, pointer=None):
    """Checks that the response is that problem, and returns its detail."""
    problem = ok(response, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert (problem["status"], problem["code"]) == (status, code)
    if pointer is not None:
        assert pointer in [error["pointer"] for error in problem["errors"]]
    return problem["detail"]


def invalid(response, pointer):
    return refused(response, 422, "invalid_request", pointer)


def new_board(api, rows=None, **fields):
    return ok(api.post("/boards", json={"rows": rows, **fields}), 201)


def search(api, board, word, **fields):
    return ok(api.post(f"/boards/{board['id']}/search", json={"word": word, **fields}))


def solve(api, board, **fields):
    return ok(api.post(f"/boards/{board['id']}/solve", json=fields))


def register(api, keys, text="text", **fields):
    return ok(api.post("/combos", json={"keys": keys, "text": text, **fields}), 201)


def bulk(api, texts, **fields):
    combos = [{"keys": keys, "text": text} for keys, text in texts.items()]
    return api.post("/combos/bulk", json={"combos": combos, **fields})


def resolve(api, keys, **fields):
    return ok(api.post("/combos/resolve", json={"keys": keys, **fields}))


def cells(path):
    return tuple((cell["row"], cell["col"]) for cell in path)


def paths(result):
    return [cells(match["path"]) for match in result["matches"]]


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)


def redis_command(url, *command):
    with redis.Redis.from_url(url, protocol=2) as client:
        return client.execute_command(*command)


def require_program(name):
    """Skips without the program; but CI installs them all, so there it fails."""
    if path := shutil.which(name):
        return path
    return _missing(name)


def require_file(path):
    return Path(path) if Path(path).exists() else _missing(path)


def _missing(name):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def blocks_of(page, language):
    """The code blocks in that language on a page of the manual."""
    text = (ROOT / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def enable2k():
    if not os.environ.get("ENABLE2K"):
        pytest.skip("set ENABLE2K to the path of that word list")
    return Path(os.environ["ENABLE2K"]).read_bytes()


def workbook(**sheets):
    """An .xlsx file with those sheets, each given as its rows."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return _undated(saved)


def _undated(archive):
    """A test's id may have these bytes in it, and parallel workers must agree on every id."""
    undated = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(undated, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "docProps/core.xml":
                content = re.sub(rb"[\d-]{10}T[\d:]{8}", b"2000-01-01T00:00:00", content)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return undated.getvalue()


def sample(name):
    return (ROOT / "tests" / "reading" / "samples" / name).read_bytes()


def pass_time(api, seconds, redis_url=None, **_):
    """Moves the store's clock. Redis has its own, so its keys are aged by as much."""
    clock = api.app.state.services.store.clock
    before = clock.now
    clock.now = lambda: before() + timedelta(seconds=seconds)
    for key in redis_command(redis_url, "KEYS", "*") if redis_url else ():
        if (lifetime := redis_command(redis_url, "PTTL", key)) > 0:
            redis_command(redis_url, "PEXPIRE", key, lifetime - 1000 * seconds)
