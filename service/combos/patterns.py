"""Runs JavaScript's regular expressions with RE2, so that they take linear time.

RE2 holds the GIL while it compiles, so that cost is estimated from the source and paid first.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from service.combos.re2_syntax import translate
from service.errors import InvalidRequest, excerpt
from service.solver.budget import STEPS_PER_MICROSECOND, STEPS_PER_MILLISECOND, Budget, Outgrown

MAX_COMPILE_STEPS = 20 * STEPS_PER_MILLISECOND

_MAX_BYTES = 128 * 1024  # This covers a program and the states that its searches cache.
_MAX_INSTRUCTIONS = _MAX_BYTES // 12
_LANE_STEPS_TO_COMPILE = 10 * STEPS_PER_MILLISECOND  # The event loop allows a job fewer.
_MAX_CHARGED_STEPS = 900 * STEPS_PER_MILLISECOND  # The cap lets any stored pattern fit in a budget.
_TRANSLATION_STEPS = 3 * STEPS_PER_MICROSECOND
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|.)", re.DOTALL)
_COUNT = re.compile(r"\{0*([0-9]{1,4})(?:,0*([0-9]{0,4}))?\}")
_CODE_POINT = re.compile(r"\\(?:u\{\w+\}|.)", re.DOTALL)
# These are measured microseconds. Each of the sets becomes many ranges once it is translated.
_WIDE_SETS = {".": 4, "[]": 4, r"\S": 20}
# RE2 tells its errors apart only by their text.
_REASONS = {"repetition size": "pattern_count", "range: \\p": "pattern_class"}


@dataclass(slots=True, unsafe_hash=True)
class Pattern:
    """A regular expression that is compiled on first use, and then keeps its program."""

    literal: str  # It has the form `/source/flags`.
    _program: Any = field(default=None, compare=False, repr=False)

    @property
    def size(self) -> int:
        """Estimates the most bytes that it takes once compiled."""
        return self._program_bytes + 64 * len(self.literal) + 6000 * self._unicode_classes

    @property
    def compile_steps(self) -> int:
        """By measurement, RE2 unrolls `{n,m}`, and optional parts cost their number squared."""
        source, flags = self._parts
        source = _CODE_POINT.sub("_", source) if "u" in flags else source
        counts = [(int(least), int(most or least)) for least, most in _COUNT.findall(source)]
        optional = sum(map(self.literal.count, "?*|")) + sum(abs(b - a) for a, b in counts)
        microseconds = (
            100
            + 3 * len(self.literal)
            + sum(source.count(wide) * cost for wide, cost in _WIDE_SETS.items())
            + 500 * self._unicode_classes
            + sum(most for _, most in counts) // 2
            + optional**2 // 80
        )
        return min(microseconds * STEPS_PER_MICROSECOND, _MAX_CHARGED_STEPS)

    def is_found_in(self, text: bytes, budget: Budget) -> bool:
        program = self._program or self.compile(budget)
        budget.spend(10 * STEPS_PER_MICROSECOND + 2 * (len(text) + 10) * program.programsize)
        return program.search(text) is not None

    def compile(self, budget: Budget) -> Any:
        """Refuses a pattern that is wrong, or is more than RE2 can do."""
        if budget.steps_left_in_lane < _LANE_STEPS_TO_COMPILE:
            raise Outgrown
        source, flags = self._parts
        budget.spend(_TRANSLATION_STEPS * len(source))
        try:
            return self._compile(translate(source, flags), budget)
        except InvalidRequest:
            # The manual allows RE2's own spellings too, and stored conditions may have them.
            source = _ESCAPE.sub(lambda each: rf"\x{{{each[1]}}}" if each[1] else each[0], source)
            with suppress(InvalidRequest):
                return self._compile(source, budget)
            raise

    def _compile(self, source: str, budget: Budget) -> Any:
        budget.spend(2 * self.compile_steps)  # RE2 later compiles it backwards too.
        import re2  # Most keymaps have no pattern, so they never pay for this import.

        source = f"(?{''.join(flag for flag in 'ims' if flag in self._parts[1])}){source}"
        options = re2.Options()
        options.log_errors, options.never_capture = False, True
        options.max_mem = self._program_bytes
        try:
            self._program = re2.compile(source.encode(errors="surrogatepass"), options)
        except re2.error as error:
            message = error.args[0].decode(errors="replace")
            if "too large" in message:
                budget.spend(_MAX_INSTRUCTIONS * STEPS_PER_MICROSECOND)
            known = (reason for text, reason in _REASONS.items() if text in message.lower())
            reason = next(known, "bad_pattern")
            raise InvalidRequest(reason, parser_message=excerpt(message)) from None
        finally:
            re2.purge()
        budget.spend(2 * self._program.programsize * STEPS_PER_MICROSECOND)
        return self._program

    @property
    def _parts(self) -> tuple[str, str]:
        source, _, flags = self.literal[1:].rpartition("/")
        return source, flags

    @property
    def _unicode_classes(self) -> int:
        return self.literal.count(r"\p") + self.literal.count(r"\P")

    @property
    def _program_bytes(self) -> int:
        """Only Unicode classes and `{n,m}` make a program much longer than its source."""
        if self._unicode_classes or "{" in self.literal:
            return _MAX_BYTES
        return min(8192 + 512 * len(self.literal), _MAX_BYTES)
