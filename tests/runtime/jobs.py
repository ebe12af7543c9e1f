"""Jobs for a worker process. They are apart from the tests so that it needn't import those."""

import os
import time

from service.errors import Fault, InvalidFile, InvalidRequest, because

REFUSAL = InvalidRequest.of([Fault(("boards", 2), because("book_too_large", most=7))])


def refuse():
    raise REFUSAL


def hang(folder):
    (folder / str(os.getpid())).touch()
    time.sleep(60)


def take_memory(size):
    try:
        return len(bytes(size))
    except MemoryError:
        raise InvalidFile("damaged") from None


def chatter():
    print("hello", flush=True)
    return os.nice(0)
