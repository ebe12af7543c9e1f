"""What the log of a real process tells its operator."""

from datetime import datetime

import httpx
import pytest

from scripts import servers
from tests.support import new_board, ok, redis_command

KEY = "key-of-red"
AS_RED = {"authorization": f"Bearer {KEY}"}
FORWARDED = {"x-forwarded-for": "192.0.2.1, 198.51.100.7"}


@pytest.fixture(scope="module")
def server():
    with servers.service(api_keys=f"red:{KEY}", trusted_proxies="127.0.0.2") as server:
        yield server


def logged(server, line, headers=None, source="127.0.0.1"):
    """Makes a request. Gives the address, name, method, path and status that were logged."""
    with httpx.Client(transport=httpx.HTTPTransport(local_address=source), timeout=30) as client:
        method, path = line.split()
        request_id = client.request(method, server.url + path, headers=headers).headers[
            "x-request-id"
        ]
    [entry] = [each for each in server.log.splitlines() if f" {request_id} " in each]
    time, _, address, name, _, method, path, status, _ = entry.split()
    assert datetime.fromisoformat(time).tzinfo
    return address, name, method, path, int(status)


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_line_has_the_address_and_the_name_of_the_key(server, method):
    assert logged(server, f"{method} /dice", AS_RED) == ("127.0.0.1", "red", method, "/dice", 200)


def test_a_wrong_key_is_logged_with_its_address_and_no_key(server):
    entry = logged(server, f"GET /dice?key={KEY}", {"authorization": "Bearer mistyped"})
    assert entry == ("127.0.0.1", "-", "GET", "/dice", 401)
    assert KEY not in server.log
    assert "mistyped" not in server.log


def test_only_a_trusted_proxy_names_the_client(server):
    assert logged(server, "GET /health", FORWARDED)[0] == "127.0.0.1"
    assert logged(server, "GET /health", FORWARDED, "127.0.0.2")[0] == "198.51.100.7"
    assert logged(server, "GET /health", None, "127.0.0.2")[0] == "127.0.0.2"
    assert logged(server, "GET /health", {"x-forwarded-for": "a b"}, "127.0.0.2")[0] == "a%20b"


def test_no_proxy_is_trusted_by_default():
    with servers.service() as server:
        assert logged(server, "GET /health", FORWARDED)[:2] == ("127.0.0.1", "-")
        assert "no data file, so writes aren't durable" in server.log


def test_a_share_is_logged_by_its_owner_and_never_by_its_token(server):
    with httpx.Client(base_url=server.url, headers=AS_RED) as api:
        shares = f"/boards/{new_board(api)['id']}/shares"
        token = ok(api.post(shares), 201)["token"]
    for method in ("GET", "HEAD"):
        assert logged(server, f"{method} /shares/{token}")[1:3] == ("share:red", method)
    for path in (f"/shares/{token}/", f"/shares/{token}/absent", f"//shares/{token}"):
        logged(server, f"GET {path}")
    assert logged(server, f"DELETE {shares}/{token}", AS_RED)[-1] == 204
    assert token not in server.log


@pytest.mark.parametrize(
    ("options", "acl", "durable", "words"),
    [
        ("--appendonly yes", "+info", True, "redis store\n"),
        ("--appendonly no", "+info", False, "aren't durable until it has `appendonly yes`\n"),
        (
            "--appendonly yes --maxmemory 50mb --maxmemory-policy allkeys-lru",
            "+info",
            False,
            "aren't durable until it has `maxmemory-policy noeviction`\n",
        ),
        ("--appendonly yes", "-info", None, "won't say whether writes are durable\n"),
    ],
    ids=["appending", "plain", "evicting", "silent"],
)
@pytest.mark.usefixtures("redis_server")
def test_the_log_and_health_say_whether_redis_is_durable(options, acl, durable, words):
    with servers.redis(*options.split()) as redis:
        redis_command(redis.url, "ACL", "SETUSER", "default", acl)
        with servers.service(redis_url=redis.url) as server:
            assert ok(httpx.get(f"{server.url}/health"))["durable"] is durable
            assert words in server.log
