"""How look-ups and searches grow with their input."""

import random
from collections.abc import Callable

from scripts.bench.timing import each, in_turns, report, unlimited
from service.combos.keymap import Combo, Keymap
from service.combos.layers import layered
from service.combos.presses import press_of
from service.combos.resolve import resolve
from service.combos.scan import Timing, scan
from service.limits import Limits
from service.reading.batch_file import answer_batch
from service.reading.text import UploadedFile
from service.solver.boards.board import Board
from service.solver.boards.grid import grid_from_rows
from service.solver.boards.rules import DEFAULT_RULES, Kind
from service.solver.play.search import Question, search
from service.solver.words.alphabet import CLASSIC
from service.solver.words.lexicon import Lexicon

Measurement = Callable[[], float]


def keymap_of(size: int) -> Keymap:
    return Keymap(Combo(str(n), (f"K{n}", "A", "B"), "text", "map") for n in range(size))


def resolving(keymap: Keymap) -> Measurement:
    keys = [list(map(press_of, (f"K{n % 10}", *"AB"[: n % 3]))) for n in range(3000)]
    return each(lambda presses: resolve(presses, layered([keymap], {}, unlimited())), keys)


def scanning(keymap: Keymap, length: int) -> Measurement:
    strokes = random.Random(1).choices(["K1", "K2", "A", "A", "B", "Ctrl"], k=length)
    stream = [press_of(stroke, in_a_stream=True) for stroke in strokes]
    return each(
        lambda presses: scan(
            presses, Timing(), "longest", layered([keymap], {}, unlimited()), unlimited()
        ),
        [stream],
    )


def batch(lookups: int) -> Measurement:
    definitions = "".join(f"CTRL K{n}\ntext {n}\n" for n in range(1000))
    asked = "".join(f"K{n} CTRL\n" for n in range(lookups))
    data = f"1000\n{definitions}{lookups}\n{asked}".encode()
    return each(lambda file: answer_batch(UploadedFile(file), True, Limits()), [data])


def searching(side: int, kind: Kind, word: str) -> Measurement:
    """On a grid of A, with a B and a C in one corner."""
    grid = grid_from_rows(
        ["A" * side] * (side - 1) + ["A" * (side - 2) + "BC"], side, CLASSIC, unlimited()
    )
    board = Board(kind, grid, DEFAULT_RULES[kind], "en")
    return each(lambda text: search(Question(text), board, Lexicon(), unlimited()), [word] * 3)


def compare(
    work: str, large: Measurement, small: Measurement, scale: float, rounds: int = 9
) -> None:
    slow, quick = in_turns(large, small, rounds=rounds)
    report(work, f"{slow * 1e3:.4g} against {quick * 1e3:.4g} ms", slow / quick / scale, most=1.5)


def run() -> None:
    few, many = keymap_of(10), keymap_of(100_000)
    compare("resolve, 100,000 combos over 10", resolving(many), resolving(few), 1)
    compare("scan, 100,000 combos over 10", scanning(many, 5000), scanning(few, 5000), 1)
    del many
    compare("scan a stroke, 50,000 over 5,000", scanning(few, 50_000), scanning(few, 5000), 10)
    compare("batch a look-up, 1,000,000 over 100,000", batch(10**6), batch(10**5), 10, rounds=3)
    word = "A" * 14 + "B"
    compare(
        "line search a cell, 256×256 over 64×64",
        searching(256, "puzzle", word),
        searching(64, "puzzle", word),
        16,
    )
    for side in (6, 100):
        words = ("AAAAAAAAAAAABAA", "AAAAAAAAAAAAAAB", "AAAAAAAABCAAAAAAAA", "AAAAAAAABACAAAABAA")
        slowest = max(in_turns(*(searching(side, "dice", word) for word in words)))
        print(f"  adjacency on a {side}×{side} grid of A: {slowest * 1e3:.2f} ms at most")
