"""How the terminal clients read a file, report progress, and end with a one-line message."""

import errno
import re
import sys
from pathlib import Path

from service.cli.messages import Messages

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
_LINES_IN_A_LOG = 10


def printable(text: str) -> str:
    """Shows control characters as escapes, so that text can't send commands to the terminal."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def failure(message: str, **values: object) -> SystemExit:
    return SystemExit(printable(message.format(**values)))


def read_file(file: Path, say: Messages) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise failure(say.unreadable, file=file, reason=_why(error, say)) from None


def write_file(file: Path, content: bytes, say: Messages) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise failure(say.unwritable, file=file, reason=_why(error, say)) from None


def check_folder(file: Path, say: Messages) -> None:
    try:
        file.parent.stat()
    except OSError as error:
        raise failure(say.unwritable, file=file, reason=_why(error, say)) from None


def _why(error: OSError, say: Messages) -> str:
    code = errno.errorcode.get(error.errno or 0, "?")
    return say.os_errors.get(code, say.other_os_error).format(code=code, english=error.strerror)


def tell(text: str) -> None:
    """Standard output is left for the result, so that scripts can use it."""
    print(printable(text), file=sys.stderr, flush=True)


def show_count(message: str, done: int, total: int) -> None:
    """On a terminal, keeps one line up to date. In a log, adds a line now and then."""
    text = message.format(done=done, total=total)
    if sys.stderr.isatty():
        # The cursor goes back to the start, so that the next count or an error covers this one.
        print(text, end="\n" if done == total else "\r", file=sys.stderr, flush=True)
    elif done * _LINES_IN_A_LOG // total > (done - 1) * _LINES_IN_A_LOG // total:
        tell(text)
