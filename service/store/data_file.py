"""The SQLite file behind the memory store. A backup is such a file too.

It has one row for each item, with the same record as in Redis. While it is in use it has a
write-ahead log, so a commit reaches the operating system at once, and the disk a little later.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from service.errors import StoreFull, StoreUnavailable
from service.store.protocols import ItemKind

_APPLICATION_ID = int.from_bytes(b"SOUP")
_LAYOUT_VERSION = 1
_CREATE = f"""
BEGIN;
CREATE TABLE items (
  kind TEXT NOT NULL, owner TEXT NOT NULL, name TEXT NOT NULL, record BLOB NOT NULL, words BLOB,
  PRIMARY KEY (kind, owner, name)
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {_LAYOUT_VERSION};
COMMIT;
"""
_PUT = "INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?)"
_DELETE = "DELETE FROM items WHERE kind = ? AND owner = ? AND name = ?"
_OWNER_ONLY = 0o600
_BUSY_SECONDS = 0.2
# At this size a commit waits for the disk. It is large so that `flush` does most of that waiting.
_MOST_LOG_PAGES = 10_000
# A disk quota, or a limit on the size of files, shows as a failed write.
_NO_ROOM = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}

Key = tuple[ItemKind, str, str]  # It has the kind, owner and name of a row.


class StoredRow(NamedTuple):
    kind: ItemKind
    owner: str
    name: str  # This is an id, a share's digest or a dictionary's name.
    record: bytes
    words: bytes | None = None  # Only a dictionary has these.


class UnusableFile(Exception):
    """Its message is one line for the operator, with the cure."""


def damaged(path: Path) -> UnusableFile:
    return UnusableFile(
        f"{path} is damaged, or is not a data file of Letter Soup. It is left as it is. "
        "Move it away, and use `letter-soup restore` with a backup if you have one."
    )


def too_new(path: Path) -> UnusableFile:
    return UnusableFile(f"{path} was written by a later release. Upgrade Letter Soup to open it.")


class DataFile:
    """Only one process can have a data file open. Only `flush` may run beside other methods."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        with _explaining(self.path):
            self._lock = lock(self.path)
            try:
                self._database = _open(self.path)
            except BaseException:
                self._lock.close()
                raise

    def rows(self) -> Iterator[StoredRow]:
        with _explaining(self.path):
            yield from _checked_rows(self._database, self.path)

    def start_writing(self) -> None:
        """Nothing in a file is changed before this, so call it once its rows have been read."""
        with _explaining(self.path):
            self._database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
                f"PRAGMA wal_autocheckpoint = {_MOST_LOG_PAGES}; BEGIN IMMEDIATE; COMMIT;"
                f"PRAGMA journal_size_limit = {_MOST_LOG_PAGES * 5000};"
            )
        for ending in ("", "-wal", "-shm"):
            with suppress(OSError):  # The file may belong to someone else, who shares it with us.
                Path(f"{self.path}{ending}").chmod(_OWNER_ONLY)

    def write(self, put: Iterable[StoredRow], delete: Iterable[Key]) -> None:
        """Makes all of the change, or none of it."""
        try:
            with self._database:
                self._database.executemany(_DELETE, delete)
                self._database.executemany(_PUT, put)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode not in _NO_ROOM:
                raise StoreUnavailable("data_file_failed", error=error.sqlite_errorname) from None
            with suppress(sqlite3.Error):  # If the log can be emptied, later writes reuse its room.
                self._database.execute("PRAGMA wal_checkpoint(PASSIVE)")
            raise StoreFull("disk_full") from None
        except sqlite3.DatabaseError as error:
            raise StoreUnavailable("data_file_failed", error=error.sqlite_errorname) from None

    def flush(self) -> None:
        """Puts what is committed on disk. It has its own connection, so writes needn't wait."""
        # Nothing is lost if it fails, and a write reports the same trouble.
        with suppress(sqlite3.Error), closing(_connect(self.path, "rw")) as database:
            database.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        self._database.close()
        self._lock.close()


def lock(path: Path) -> sqlite3.Connection:
    """Keeps other processes from using the file, until this is closed or the process dies.

    The lock is on a file beside it, so that a backup can still read the data.
    """
    lock_file = Path(f"{path.resolve()}-lock")
    with _explaining(path):
        _create(lock_file)
        holder = sqlite3.connect(lock_file, timeout=0, check_same_thread=False)
        try:
            return holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;").connection
        except BaseException:
            holder.close()
            raise


def read_rows(path: Path) -> Iterator[StoredRow]:
    """Reads the file as it was at one moment, even while a service writes to it."""
    with _reading(path) as database:
        yield from _checked_rows(database, path)


def is_a_backup(path: Path) -> bool:
    """Says whether it is a data file that no service has ever used."""
    with suppress(UnusableFile), _reading(path) as database:
        return _pragma(database, "journal_mode") != "wal"
    return False


def write_rows(path: Path, rows: Iterable[StoredRow]) -> None:
    """Makes a new file. It takes the place of any old one only once it is whole and on disk."""
    path = path.resolve()
    draft = Path(f"{path}-draft-{os.getpid()}")
    with _explaining(path):
        try:
            draft.unlink(missing_ok=True)  # A killed process may have had the same id.
            with closing(_open(draft)) as database, database:
                database.executemany(_PUT, rows)
            # An old file's log must not be applied to the new one.
            for ending in ("-wal", "-shm", "-journal"):
                Path(f"{path}{ending}").unlink(missing_ok=True)
            draft.replace(path)
            _flush_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def _flush_folder(folder: Path) -> None:
    """A file's new name is on disk only once its folder is. Windows can't open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _create(path: Path) -> None:
    """It never opens a file that exists, since to close that would drop this process's locks."""
    with suppress(FileExistsError):
        path.touch(_OWNER_ONLY, exist_ok=False)


def _open(path: Path) -> sqlite3.Connection:
    _create(path)
    database = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
    try:
        # The first read undoes a half-made start. SQLite takes a file of one byte for an empty one.
        if not _pragma(database, "page_count") and not path.stat().st_size:
            database.executescript(_CREATE)
        _check_is_ours(database, path)
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with _explaining(path), closing(_connect(path.resolve(strict=True), "ro")) as database:
        _check_is_ours(database, path)
        yield database


def _connect(path: Path, mode: Literal["ro", "rw"]) -> sqlite3.Connection:
    """With either mode, it makes no file where there is none."""
    return sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)


def _check_is_ours(database: sqlite3.Connection, path: Path) -> None:
    if _pragma(database, "application_id") != _APPLICATION_ID:
        raise damaged(path)
    if _pragma(database, "user_version") != _LAYOUT_VERSION:
        raise too_new(path)


def _checked_rows(database: sqlite3.Connection, path: Path) -> Iterator[StoredRow]:
    if _pragma(database, "integrity_check(1)") != "ok":
        raise damaged(path)
    return map(StoredRow._make, database.execute("SELECT * FROM items"))


def _pragma(database: sqlite3.Connection, name: str) -> object:
    return database.execute(f"PRAGMA {name}").fetchone()[0]


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnusableFile(
            f"Can't use {path}: {error.strerror}. Check the path, and who may write to its folder."
        ) from None
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise UnusableFile(
                f"{path} is in use by another process. Stop that one first. Each service "
                "needs a --data-file of its own."
            ) from None
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise damaged(path) from None
        raise UnusableFile(
            f"Can't use {path}: {error}. Check who may write to it, and the room on its disk."
        ) from None
