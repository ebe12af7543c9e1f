"""Work is counted in steps rather than timed, so that a request always gets the same answer.

A step is about 10 ns. Callers pay for work before or while they do it.
"""

from service.errors import TooHard
from service.solver import kernel

MICROSECOND = 100
KERNEL_STEP = 1 if kernel.COMPILED else 70


class Budget:
    __slots__ = ("left",)

    def __init__(self, steps: int) -> None:
        self.left = steps

    @property
    def kernel_steps(self) -> int:
        return self.left // KERNEL_STEP

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise self._exhausted()

    def spend_on_input(self, steps: int) -> None:
        """For work that a limit on size already bounds. It counts, but is never too hard."""

    def spend_in_kernel(self, steps: int) -> None:
        self.spend(steps * KERNEL_STEP)

    def _exhausted(self) -> Exception:
        return TooHard(
            "This needs more work than one request is allowed. "
            "Use a smaller or less repetitive input, or ask for less of the answer at once."
        )


class TrialOver(Exception):
    """The job is not small. It is no `TooHard`, so no job settles for a partial answer."""


class TrialBudget(Budget):
    """A small budget, spent to find out whether a job is small."""

    __slots__ = ()

    def spend_on_input(self, steps: int) -> None:
        self.spend(steps)

    def _exhausted(self) -> Exception:
        return TrialOver()
