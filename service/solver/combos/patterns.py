"""JavaScript's regular expressions, run by RE2 so that they take linear time."""

import re
from functools import lru_cache
from typing import Any

from service.errors import quoted

_MAX_BYTES = 128 * 1024  # For each. It also bounds the time to compile one.
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|.)", re.DOTALL)


@lru_cache(maxsize=256)
def compiled(literal: str) -> Any:
    """From the form `/source/flags`. Raises ValueError with the reason."""
    import re2  # Most keymaps never need it.

    source, _, flags = literal[1:].rpartition("/")
    source = _ESCAPE.sub(lambda match: rf"\x{{{match[1]}}}" if match[1] else match[0], source)
    options = re2.Options()
    options.log_errors, options.never_capture, options.max_mem = False, True, _MAX_BYTES
    try:
        return re2.compile(
            f"(?{''.join(flag for flag in 'ims' if flag in flags)}){source}", options
        )
    except re2.error as error:
        reason = quoted(error.args[0].decode(errors="replace"))
        raise ValueError(
            f"the regular expression fails with {reason}; "
            "it can't have look-arounds or back-references"
        ) from None
    finally:
        re2.purge()
