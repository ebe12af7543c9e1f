"""Counts obscure English common answers. Run: python -m scripts.languages.sample_common

It draws answers from rolled 4×4 boards, so a word counts as often as players meet it. It does so
for `en-common`, and for SCOWL's level 50 alone, which shows what frequency and labels add.

`common_labels/en-sample.tsv` is model-labelled, and no list is made from it. A word is `obscure` if
most adult speakers wouldn't know it, or would doubt that it is a word. After tuning the list on
these labels, move `SEEDS`, or the figure will flatter it.
"""

import random
from statistics import median

from scripts.bench.timing import unlimited
from scripts.languages import common, sources
from service.dictionaries.shipped import ShippedList
from service.languages import DICE_SETS, LANGUAGES
from service.solver.boards.board import Board
from service.solver.boards.dice import roll
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.play.solve import walk_index
from service.solver.words.index import WordIndex

SEEDS = range(800_000, 801_000)
ANSWERS = 500
LABELS = common.LABELS / "en-sample.tsv"


def answers(index: WordIndex, seed: int) -> list[str]:
    dice = DICE_SETS["en-4x4"]
    board = Board("dice", roll(dice, 4, 4, seed, unlimited()), DEFAULT_RULES["dice"], "", dice)
    walk = walk_index(board, index, board.min_length, unlimited())
    walk.sort()
    return [word for word, *_ in walk.page(0, walk.word_count)]


def main() -> None:
    labels = dict(line.split("\t") for line in LABELS.read_text("utf-8").splitlines())
    index = ShippedList("en").load()
    boards = [answers(index, seed) for seed in SEEDS]
    spell = LANGUAGES["en"].alphabet.spell
    lists = {
        "SCOWL 50": {spell(entry) for entry in sources.scowl(50) if entry.isalpha()},
        "en-common": set(ShippedList("en", "common").words()),
    }
    # One order serves both lists, so the samples overlap and few words need a label.
    met = [word for board in boards for word in board]
    random.Random(SEEDS.start).shuffle(met)
    unlabelled = set()
    for name, words in lists.items():
        drawn = [word for word in met if word in words][:ANSWERS]
        unlabelled |= set(drawn) - set(labels)
        obscure = sorted(word for word in drawn if labels.get(word) == "obscure")
        count = median(len(words.intersection(board)) for board in boards)
        print(f"{name}: a median of {count:g} on a board; {len(obscure)} of {ANSWERS} are obscure")
        print(" ", *obscure)
    if unlabelled:
        raise SystemExit(f"Label these in {LABELS.name}: {' '.join(sorted(unlabelled))}")


if __name__ == "__main__":
    main()
