"""The connection to Redis, on which every failure is prompt and is one of our own errors."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import (
    AskError,
    AuthenticationError,
    ClusterCrossSlotError,
    ClusterDownError,
    NoPermissionError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisError,
    ResponseError,
)

from service.errors import StoreFull, StoreUnavailable

PREFIX = "letter-soup:"

# We depend on these options of the client, so a URL can't change them.
_OPTIONS: dict[str, Any] = {
    "max_connections": 64,
    "protocol": 2,
    "retry": Retry(NoBackoff(), 0),  # A write that timed out may have been applied.
    "socket_timeout": None,  # One timeout of our own covers each call.
    "timeout": None,
}
# For these we depend on the client's defaults.
_DEFAULTS = {
    "decode_responses",
    "encoding",
    "encoding_errors",
    "legacy_responses",
    "retry_on_error",
    "retry_on_timeout",
    "socket_connect_timeout",
}
_CLUSTER_ERRORS = AskError, ClusterCrossSlotError, ClusterDownError
_READ_AT_ONCE = 100

# The script deletes two unused keys, to prove that Redis takes writes. Then it asks whether the ACL
# allows each command in ARGV, where each is followed by the number of arguments to try it with.
# Redis 6.2 has no `acl_check_cmd`, so there the loop is skipped.
_CHECK = """
redis.call('DEL', KEYS[1], KEYS[2])
for at = 1, redis.acl_check_cmd and #ARGV or 0, 2 do
  if not redis.acl_check_cmd(ARGV[at], unpack({KEYS[1], '0', '0'}, 1, tonumber(ARGV[at + 1]))) then
    return redis.error_reply('NOPERM ' .. ARGV[at])
  end
end
"""
_REQUIRED_COMMANDS = "GET 1 SET 2 EXISTS 1 HSET 3 HDEL 2 RPUSH 2 LTRIM 3 SADD 2 ZADD 3 PEXPIRE 2"

_log = logging.getLogger("letter_soup")


def key(owner: str, *parts: str) -> str:
    """Only the last part can hold a colon, so no id or name can reach another's key."""
    return PREFIX + ":".join((owner, *parts))


class Connection:
    def __init__(self, url: str, timeout: float) -> None:
        self._timeout = timeout
        # In `from_url`, the URL's options would win over ours.
        given = {name: value for name, value in parse_url(url).items() if name not in _DEFAULTS}
        options: dict[str, Any] = given | _OPTIONS
        self._client = Redis.from_pool(BlockingConnectionPool(**options))
        self.was_up = True
        self.failure = ""  # This is the reason for the last failure.

    async def call(self, *command: str | bytes | int, if_refused: object = None) -> Any:
        try:
            async with _timeout_in_halves(self._timeout):
                reply = await self._client.execute_command(*command)  # type: ignore[no-untyped-call]
        except OutOfMemoryError:
            raise StoreFull("redis_full") from None
        except (RedisError, OSError) as error:
            if if_refused is not None and isinstance(error, ResponseError):
                return if_refused
            if self.was_up:
                _log.warning("Redis is unavailable: %s: %s", type(error).__name__, error)
            self.was_up = False
            self.failure = _failure(error)
            raise StoreUnavailable(self.failure) from None
        self.was_up = True
        return reply

    async def script(self, source: str, keys: Sequence[str], *arguments: str | bytes | int) -> Any:
        """We use scripts, as a full Redis refuses transactions even if they only read."""
        return await self.call("EVAL", source, len(keys), *keys, *arguments)

    async def check_writes(self) -> None:
        """Writes as our real writes do, by a script over two keys, but changes nothing.

        A read-only Redis, a cluster and one that forbids scripts would all answer a PING.
        """
        keys = key("_", "health"), key("_", "health", "again")
        await self.script(_CHECK, keys, *_REQUIRED_COMMANDS.split())

    async def names(self, owner: str, kind: str) -> set[str]:
        """Finds the names of the owner's keys of that kind."""
        prefix = key(owner, kind, "")
        return {each.removeprefix(prefix) for each in await self.keys(prefix)}

    async def keys(self, prefix: str) -> list[str]:
        """Finds the keys that start so, by a scan of all Redis's keys."""
        found: set[bytes] = set()
        cursor = None
        while cursor != 0:
            cursor, keys = await self.call(
                "SCAN", cursor or 0, "MATCH", f"{prefix}*", "COUNT", 5000
            )
            found.update(keys)
        return list(map(bytes.decode, found))

    async def strings(self, prefix: str) -> AsyncIterator[tuple[str, bytes]]:
        """Yields each key that starts so, with its value."""
        keys = await self.keys(prefix)
        for at in range(0, len(keys), _READ_AT_ONCE):
            some = keys[at : at + _READ_AT_ONCE]
            for name, value in zip(some, await self.call("MGET", *some), strict=True):
                if value:
                    yield name, value

    async def info(self) -> dict[str, Any]:
        """Gives what Redis says about itself, which is nothing if it forbids the command."""
        reply: dict[str, Any] = await self.call("INFO", if_refused={})
        return reply

    async def close(self) -> None:
        await self._client.aclose()


@asynccontextmanager
async def _timeout_in_halves(seconds: float) -> AsyncIterator[None]:
    """Times out in two halves, so that a pause of this process isn't blamed on Redis.

    The second half starts only when the event loop gets to see that the first is over.
    """
    loop = asyncio.get_running_loop()
    async with asyncio.timeout(None) as limit:
        halfway = loop.call_later(seconds / 2, lambda: limit.reschedule(loop.time() + seconds / 2))
        try:
            yield
        finally:
            halfway.cancel()


def _failure(error: Exception) -> str:
    """Gives a reason of our own, because the Redis client's message can hold an address."""
    text = str(error)
    if isinstance(error, ReadOnlyError):
        return "redis_read_only"
    if isinstance(error, AuthenticationError):
        return "redis_login"
    # Before version 6, the client leaves these codes in the message.
    if isinstance(error, _CLUSTER_ERRORS) or re.match("ASK|CLUSTERDOWN|CROSSSLOT|MOVED", text):
        return "redis_cluster"
    # Inside a script, a refusal by the ACL has no code of its own, and its wording varies.
    if isinstance(error, NoPermissionError) or re.search("ACL|can't run this command", text):
        return "redis_acl"
    if "unknown command" in text:
        return "redis_command_off"
    if "MISCONF" in text:
        return "redis_cannot_save"
    if "NOREPLICAS" in text:
        return "redis_lacks_replicas"
    if isinstance(error, ResponseError):
        return "redis_refused"
    return "store_not_answering"
