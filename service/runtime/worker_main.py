"""The program of a worker process. It reads pickled jobs, and writes how each of them went."""

import faulthandler
import os
import pickle
import signal
import sys
import traceback
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO, NoReturn

from service.errors import Refusal

OUT_OF_MEMORY = 12  # This is an exit status.
NICENESS = 10
READY = b"Outcomes follow.\n"  # Python's start-up may have printed something before this.
_GRACE_SECONDS = 5

_Order = tuple[int, bytes]  # It has the seconds allowed, and the pickled job.


def main(max_bytes: int) -> None:
    # These may be sent to the server's whole group, while it still finishes its requests.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    outcomes = os.fdopen(os.dup(1), "wb")
    outcomes.write(READY)
    os.dup2(2, 1)  # What a library prints must not get among the outcomes.
    orders: SimpleQueue[_Order] = SimpleQueue()
    Thread(target=_listen, args=(orders,), daemon=True).start()
    _restrain(max_bytes)
    try:
        while True:
            _carry_out(orders.get(), outcomes)
    except BaseException as error:
        _end(error)


def _restrain(max_bytes: int) -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    if sys.platform == "linux":  # Windows has no such limit, and macOS doesn't keep to it.
        import resource

        inherited, hard = resource.getrlimit(resource.RLIMIT_AS)
        if inherited == resource.RLIM_INFINITY or max_bytes < inherited:
            resource.setrlimit(resource.RLIMIT_AS, (max_bytes, hard))


def _listen(orders: SimpleQueue[_Order]) -> None:
    """The input ends when the server does, however it died. That ends even a busy worker."""
    try:
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    except BaseException as error:
        _end(error)


def _carry_out(order: _Order, outcomes: BinaryIO) -> None:
    seconds, job = order
    # The server keeps the deadline. This is for when it has died while a library holds the GIL.
    faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)
    try:
        outcome = pickle.loads(job)()
    except Exception as error:
        if _is_out_of_memory(error):
            raise
        outcome = error if isinstance(error, Refusal) else RuntimeError(traceback.format_exc())
    pickle.dump(outcome, outcomes, pickle.HIGHEST_PROTOCOL)
    outcomes.flush()
    faulthandler.cancel_dump_traceback_later()


def _is_out_of_memory(error: BaseException | None) -> bool:
    """A reader may have taken the lack of memory for a damaged file."""
    while error and not isinstance(error, MemoryError):
        error = error.__context__
    return error is not None


def _end(error: BaseException) -> NoReturn:
    if _is_out_of_memory(error):
        os._exit(OUT_OF_MEMORY)
    if not isinstance(error, EOFError | BrokenPipeError | pickle.UnpicklingError):
        traceback.print_exception(error)
    os._exit(1)
