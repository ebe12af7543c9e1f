"""What one app's requests share."""

from dataclasses import dataclass

from service.limits import Limits
from service.runtime.allowance import Allowance
from service.runtime.dictionaries import Dictionaries
from service.runtime.scheduler import Scheduler
from service.runtime.turns import Turns
from service.store.protocol import Store


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    dictionaries: Dictionaries
    scheduler: Scheduler
    limits: Limits
    bodies: Allowance  # Bytes received and not yet dealt with.
    parsing: Turns  # Those of them that are parsed, and so take many times their size.
    answers: Allowance  # Bytes held for answers that are not yet sent.
