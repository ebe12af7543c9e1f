import random

import pytest

from scripts.fuzz import SEEDS, check_all

ODD = [*'\n\r\t ,;|"#+-.019nA[]\0\x1c\x85\ufeff\u0301\u1161ßŉ😀', "Qu", "...", "\\ud800"]


@pytest.mark.parametrize("seed", SEEDS, ids=range(len(SEEDS)))
def test_mutated_files_are_read_soundly_or_refused(seed):
    rng = random.Random(seed)
    for _ in range(200):
        text = seed
        for _ in range(rng.randint(1, 6)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", *ODD]) + text[at + rng.choice([0, 0, 1, 2, 9]) :]
        data = text.encode(rng.choice(["utf-8"] * 5 + ["utf-16", "cp1252"]), "replace")
        check_all(data[: rng.choice([None, None, rng.randint(0, len(data))])])
