"""The commands that back the store up and restore it. They find it as `serve` does."""

import asyncio
import logging
from argparse import Namespace
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from service.cli.terminal import printable
from service.environment import server_settings
from service.errors import Refusal, StoreUnavailable
from service.reasons import in_words
from service.runtime.scheduler import Scheduler
from service.settings import Settings
from service.store import data_file
from service.store.contents import MALFORMED, Contents, contents_of
from service.store.data_file import StoredRow, UnusableFile
from service.store.protocols import Clock
from service.store.redis import backup
from service.store.redis.connection import Connection
from service.store.redis.store import RedisStore

Result = TypeVar("Result")

_NO_CAP = 2**52  # What is restored is counted, and never refused.
_LEAST_REDIS_TIMEOUT = 60  # Nobody is waiting for an answer, and an item may be large.


def back_up(options: Namespace) -> None:
    settings, target = server_settings(options.data_file), options.file
    with _ending_with_one_line():
        if target.exists() and not data_file.is_a_backup(target):
            raise SystemExit(f"{target} exists, and is not an earlier backup. Give another name.")
        if settings.redis_url:
            rows = _with_redis(settings, _all_rows)
        else:
            source = _data_file(settings)
            if target.exists() and target.samefile(source):
                raise SystemExit(f"{target} is the data file itself. Give another name.")
            rows = list(data_file.read_rows(source))
            contents_of(rows, source, Clock().now())  # A damaged file must not replace a backup.
        data_file.write_rows(target, rows)
    print(printable(f"Backed up to {target} ({_counted(rows)})."))


def restore(options: Namespace) -> None:
    settings = server_settings(options.data_file)
    with _ending_with_one_line():
        rows = list(data_file.read_rows(options.file))
        contents = contents_of(rows, options.file, Clock().now())
        expired = set(contents.expired)
        rows = [row for row in rows if row[:3] not in expired]
        if settings.redis_url:
            _with_redis(
                settings, lambda redis: _to_redis(redis, settings, contents, options.replace)
            )
        else:
            _to_file(_data_file(settings), rows, options.replace)
    place = "Redis" if settings.redis_url else settings.data_file
    print(printable(f"Restored to {place} ({_counted(rows)})."))


def _to_file(path: Path, rows: Iterable[StoredRow], may_replace: bool) -> None:
    with closing(data_file.lock(path)):
        if not may_replace and path.exists() and not _is_empty(path):
            raise _has_data(path)
        data_file.write_rows(path, rows)


def _is_empty(path: Path) -> bool:
    try:
        return not path.stat().st_size or not list(data_file.read_rows(path))
    except UnusableFile:
        return False


async def _to_redis(
    redis: Connection, settings: Settings, contents: Contents, may_replace: bool
) -> None:
    if not may_replace and await backup.has_data(redis):
        raise _has_data("Redis")
    cap = settings.max_bytes_per_name and _NO_CAP
    store = RedisStore(redis, settings.max_cache_bytes, cap, Scheduler(1, 0, 1))
    try:
        await backup.replace_all(redis, store, contents)
    except Refusal as refusal:
        cause = in_words(refusal.cause)
        raise SystemExit(
            f"{cause} The restore is not complete. Run it again with --replace."
        ) from None


async def _all_rows(redis: Connection) -> list[StoredRow]:
    try:
        return [row async for row in backup.rows_in(redis)]
    except MALFORMED:
        raise StoreUnavailable("record_damaged") from None


def _with_redis(settings: Settings, work: Callable[[Connection], Awaitable[Result]]) -> Result:
    async def run() -> Result:
        assert settings.redis_url
        timeout = max(settings.redis_timeout_seconds, _LEAST_REDIS_TIMEOUT)
        redis = Connection(settings.redis_url.get_secret_value(), timeout)
        try:
            return await work(redis)
        finally:
            await redis.close()

    # With no handler, Python would print the connection's warning before our own line.
    logging.getLogger("letter_soup").addHandler(logging.NullHandler())
    return asyncio.run(run())


def _data_file(settings: Settings) -> Path:
    if settings.data_file is None:
        raise SystemExit("There is no store. Give --data-file, or set LETTER_SOUP_REDIS_URL.")
    return settings.data_file


def _has_data(place: object) -> SystemExit:
    return SystemExit(f"{place} already has data. Give --replace to delete it all and restore.")


def _counted(rows: Iterable[StoredRow]) -> str:
    counts = Counter(row.kind for row in rows)
    return ", ".join(f"{kind}: {count:,}" for kind, count in sorted(counts.items())) or "empty"


@contextmanager
def _ending_with_one_line() -> Iterator[None]:
    try:
        yield
    except UnusableFile as unusable:
        raise SystemExit(printable(str(unusable))) from None
    except OSError as error:
        raise SystemExit(printable(f"Can't use {error.filename}: {error.strerror}.")) from None
    except Refusal as refusal:
        raise SystemExit(in_words(refusal.cause)) from None
