"""Calls the HTTP API for the terminal clients. A failure ends the program with one line."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from service.cli.messages import Messages
from service.cli.terminal import failure

_TIMEOUT = httpx.Timeout(120, connect=5)


class Refused(Exception):
    """The service refused a request. An older one gives no `reason` or `values`."""

    def __init__(self, problem: Any) -> None:
        super().__init__(problem["detail"])
        self.problem, self.code, self.errors = problem, problem["code"], problem.get("errors", [])


class Client:
    def __init__(self, runner: asyncio.Runner, http: httpx.AsyncClient, say: Messages) -> None:
        self._runner, self._http, self._say = runner, http, say

    def post(self, path: str, **request: Any) -> Any:
        return self.request("POST", path, **request)

    def download(self, method: str, path: str, **request: Any) -> httpx.Response:
        response: httpx.Response = self.request(method, path, **request)
        return response

    def request(self, method: str, path: str, **request: Any) -> Any:
        """Returns the answer's JSON, or the whole response if it is a PDF or a picture."""
        url = self._http.base_url.copy_with(userinfo=b"")
        try:
            response = self._runner.run(self._http.request(method, path, **request))
            if response.headers.get("content-type") in ("application/pdf", "image/svg+xml"):
                return response
            answer = response.json()
            if response.is_error:
                raise Refused(answer)
        except httpx.TimeoutException:
            raise failure(self._say.timed_out, url=url) from None
        except httpx.HTTPError as error:
            english = str(error) or type(error).__name__
            raise failure(self._say.unreachable, url=url, english=english) from None
        except (ValueError, LookupError, TypeError):
            raise failure(self._say.not_the_service, url=url) from None
        return answer


@contextmanager
def connect(url: str | None, say: Messages) -> Iterator[Client]:
    http = _in_process() if url is None else _remote(url, say)
    with asyncio.Runner() as runner:
        try:
            yield Client(runner, http, say)
        finally:
            runner.run(http.aclose())


def _remote(url: str, say: Messages) -> httpx.AsyncClient:
    key = os.environ.get("LETTER_SOUP_CLIENT_KEY", "").strip()
    headers = {b"Authorization": b"Bearer " + os.fsencode(key)} if key else {}
    try:
        address = httpx.URL(url if "://" in url else f"http://{url}")
        if (address.port or 0) > 65535:
            raise httpx.InvalidURL("Invalid port")
    except httpx.InvalidURL:
        raise failure(say.bad_address, url=url) from None
    return httpx.AsyncClient(base_url=address, headers=headers, timeout=_TIMEOUT)


def _in_process() -> httpx.AsyncClient:
    from service.app import create_app
    from service.environment import read_settings

    private = read_settings().model_copy(
        update={"data_file": None, "redis_url": None, "api_keys": {}}
    )
    transport = httpx.ASGITransport(create_app(private))
    return httpx.AsyncClient(transport=transport, base_url="http://letter-soup")
