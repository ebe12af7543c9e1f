"""Work is counted in steps rather than timed, so that a request always gets the same answer.

A step is about 10 ns. Callers pay for work before or while they do it.
"""

from service.errors import TooHard
from service.solver import kernel

STEPS_PER_MICROSECOND = 100
STEPS_PER_MILLISECOND = 1000 * STEPS_PER_MICROSECOND
KERNEL_STEP = 1 if kernel.COMPILED else 70
UNLIMITED = 10**18


class Outgrown(Exception):
    """The job must move to a longer lane. Jobs catch `TooHard` to answer in part, but not this."""


class Cancelled(Exception):
    """Nobody is waiting for the job's result any more."""


class Budget:
    """The steps that one run of a job may still take.

    When `left` runs out, the job is too hard. When `steps_left_in_lane` runs out, the job has
    outgrown the place where it runs, and the scheduler starts it again elsewhere with a new budget.
    """

    __slots__ = ("cancelled", "left", "steps_left_in_lane")

    def __init__(self, steps: int = UNLIMITED, steps_in_lane: int = UNLIMITED) -> None:
        self.left = steps
        self.steps_left_in_lane = steps_in_lane
        self.cancelled = bytearray(1)  # The kernel can read this byte without the GIL.

    @property
    def kernel_steps(self) -> int:
        return min(self.left, self.steps_left_in_lane) // KERNEL_STEP

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooHard("too_much_work")
        self.steps_left_in_lane -= steps
        if self.steps_left_in_lane < 0 or self.cancelled[0]:
            raise Outgrown if self.steps_left_in_lane < 0 else Cancelled

    def spend_in_kernel(self, steps: int) -> None:
        self.spend(steps * KERNEL_STEP)

    def spend_on_input(self, steps: int) -> None:
        """Pays for work that a size limit bounds. It can outgrow a lane, but is never too hard."""
        self.steps_left_in_lane -= steps
        if self.steps_left_in_lane < 0 or self.cancelled[0]:
            raise Outgrown if self.steps_left_in_lane < 0 else Cancelled
