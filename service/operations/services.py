"""What all the requests of one app work with."""

from dataclasses import dataclass
from pathlib import Path

from service.dictionaries.catalogue import Dictionaries
from service.limits import Limits
from service.runtime.quota import FairQuota
from service.runtime.scheduler import Scheduler
from service.runtime.semaphore import FairSemaphore
from service.runtime.workers import Workers
from service.store.protocols import Store


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    dictionaries: Dictionaries
    scheduler: Scheduler  # It runs work that counts its steps.
    workers: Workers  # They read files and print.
    limits: Limits
    bodies: FairQuota  # It counts the bytes of large request bodies until their handlers return.
    # Large bodies wait here to be parsed and handled, as they then take many times their size.
    parsing: FairSemaphore
    answers: FairQuota  # It counts the bytes held for answers that are not yet sent.
    fonts: Path | None  # This folder has fonts for what the shipped ones lack.
    owners: frozenset[
        str
    ]  # These are the names that can call: the API keys', or the anonymous one.
