"""The benchmark. Run: make bench, or make bench ARGS="solver http" for some of its parts.

docs/performance.md has the method. Each ratio compares two things measured in the same run.
"""

import importlib
import platform
import re
import sys

from service.solver import kernel

PARTS = (
    "solver",
    "puzzles",
    "games",
    "combos",
    "process",
    "http",
    "store",
    "audit",
    "crowd",
    "soak",
)

if __name__ == "__main__":
    wanted = [re.split("[:,]", argument) for argument in sys.argv[1:] or PARTS]
    if not {part for part, *_ in wanted} <= set(PARTS):
        raise SystemExit(f"The parts are: {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, compiled: {kernel.COMPILED}")
    for part, *arguments in wanted:
        print(f"\n{part}")
        importlib.import_module(f"scripts.bench.{part}").run(*arguments)
