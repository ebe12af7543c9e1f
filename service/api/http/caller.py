"""Who is calling, and what their requests can reach."""

import hashlib
import hmac
from collections.abc import Mapping
from dataclasses import dataclass, replace

from service.api.http.problems import Unauthorized
from service.limits import Limits
from service.runtime.dictionaries import Dictionaries
from service.runtime.pool import Pool
from service.store.protocol import Store


@dataclass(frozen=True, slots=True)
class Caller:
    store: Store
    dictionaries: Dictionaries
    pool: Pool
    limits: Limits
    owner: str = "_"  # Of data saved with no API keys. No key's name can start like this.


class Gate:
    def __init__(self, anonymous: Caller, api_keys: Mapping[str, str]) -> None:
        self.anonymous = anonymous
        self._callers = [
            (_digest(key.encode()), replace(anonymous, owner=name))
            for name, key in api_keys.items()
        ]

    def admit(self, authorization: bytes) -> Caller:
        if not self._callers:
            return self.anonymous
        scheme, _, key = authorization.partition(b" ")
        # Digests are of one length and all are compared, so timing tells nothing about any key.
        given = _digest(key.strip())
        matches = [caller for known, caller in self._callers if hmac.compare_digest(known, given)]
        if scheme.lower() != b"bearer" or not matches:
            raise Unauthorized("Send a valid API key, as `Authorization: Bearer KEY`.")
        return matches[0]


def _digest(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()
