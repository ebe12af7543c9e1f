"""Limits how much of something all requests hold together, such as bytes or places in a queue."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from service.errors import Busy

_OVERDRAFT = 1.5


class FairQuota:
    """Refuses with `Busy` when the total would pass the limit, but spares the lighter users.

    One owner may use the whole limit. So that this doesn't shut others out, an owner who would hold
    no more than an even part of the limit may take the total up to `_OVERDRAFT` times the limit.
    """

    def __init__(self, limit: int, reason: str) -> None:
        self.limit = limit
        self._reason = reason
        self._used = 0
        self._held: Counter[str] = Counter()

    @contextmanager
    def holding(self, owner: str, amount: int, *, insist: bool = False) -> Iterator[None]:
        """With `insist`, the amount is counted but never refused."""
        self._take(owner, amount, insist=insist)
        try:
            yield
        finally:
            self._give_back(owner, amount)

    def _take(self, owner: str, amount: int, *, insist: bool) -> None:
        used, held = self._used + amount, self._held[owner] + amount
        is_fair = held * (len(self._held) + (owner not in self._held)) <= self.limit
        if used > self.limit * (_OVERDRAFT if is_fair else 1) and not insist:
            raise Busy(self._reason)
        self._used, self._held[owner] = used, held

    def _give_back(self, owner: str, amount: int) -> None:
        self._used -= amount
        self._held[owner] -= amount
        if not self._held[owner]:
            del self._held[owner]
