"""What one app's requests share."""

from dataclasses import dataclass

from service.limits import Limits
from service.runtime.allowance import Allowance
from service.runtime.dictionaries import Dictionaries
from service.runtime.pool import Pool
from service.store.protocol import Store


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    dictionaries: Dictionaries
    pool: Pool
    limits: Limits
    body_allowance: Allowance
