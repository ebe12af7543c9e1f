"""Counts unfair common answers. Run: python -m scripts.languages.sample_common [CODE ...]

It draws answers from rolled 4×4 boards, so a word counts as often as players meet it.

`common_labels/CODE-sample.tsv` is model-labelled, and no list is made from it. A word is `known`,
or else a `name`, `foreign` or `obscure`. It is obscure if most adult speakers wouldn't know it, or
would doubt that it is a word. After tuning a list on these labels, move its `FIRST_SEEDS`, or the
figure will flatter it.
"""

import argparse
import random
import sys
from statistics import median

from scripts.bench.timing import unlimited
from scripts.languages import common
from service.dictionaries.shipped import ShippedList
from service.languages import DICE_SETS
from service.solver.boards.area import Area
from service.solver.boards.board import Board
from service.solver.boards.dice import roll
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.play.walking import walk_index
from service.solver.words.index import WordIndex

FIRST_SEEDS = {"en": 800_000, "es": 820_000, "fr": 820_000, "de": 820_000, "pt": 820_000}
ROLLS = 1000
ANSWERS = 500
MOST_UNFAIR = 10


def answers(code: str, index: WordIndex, seed: int) -> list[str]:
    dice = DICE_SETS[f"{code}-4x4"]
    board = Board(
        "dice", roll(dice, Area.whole(4, 4), seed, unlimited()), DEFAULT_RULES["dice"], "", dice
    )
    walk = walk_index(board, index, board.min_length, unlimited())
    walk.sort()
    return [word for word, *_ in walk.page(0, walk.word_count)]


def sample(code: str, first_seed: int) -> tuple[list[str], float]:
    """The common answers that were drawn, and the median number of them on a roll."""
    index, words = ShippedList(code).load(), set(ShippedList(code, "common").words())
    boards = [answers(code, index, first_seed + number) for number in range(ROLLS)]
    # All the answers are shuffled, so that after a small change few words need a new label.
    met = [word for board in boards for word in board]
    random.Random(first_seed).shuffle(met)
    drawn = [word for word in met if word in words][:ANSWERS]
    return drawn, median(len(words.intersection(board)) for board in boards)


def labels(code: str) -> dict[str, str]:
    lines = (common.LABELS / f"{code}-sample.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines)


def report(code: str) -> bool:
    """Prints the figures, and returns whether the list is shown to be fair."""
    (drawn, count), known = sample(code, FIRST_SEEDS[code]), labels(code)
    if unlabelled := sorted(set(drawn) - set(known)):
        print(f"Label these in {code}-sample.tsv:", *unlabelled)
        return False
    unfair = sorted(f"{word} ({known[word]})" for word in drawn if known[word] != "known")
    print(f"{code}: a median of {count:g} on a roll; {len(unfair)} of {ANSWERS} are unfair")
    print(" ", *unfair)
    return len(unfair) <= MOST_UNFAIR


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.languages.sample_common", description=__doc__
    )
    parser.add_argument("codes", nargs="*", metavar="CODE", help="by default, all with labels")
    codes = parser.parse_args().codes or FIRST_SEEDS
    if unknown := set(codes) - set(FIRST_SEEDS):
        parser.error(f"no sample for: {', '.join(sorted(unknown))}")
    verdicts = [report(code) for code in codes]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
