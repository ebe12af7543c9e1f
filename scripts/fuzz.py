"""Feeds any bytes to the parsers. Each must give a sound result or a refusal, and nothing else.

The tests run this briefly. For a long run guided by coverage, install atheris and run:
python -m scripts.fuzz -max_total_time=600 -max_len=400
"""

import sys
import tempfile
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import get_args

if __name__ == "__main__":
    import atheris

with atheris.instrument_imports(include=["service"]) if __name__ == "__main__" else nullcontext():
    from scripts.bench.timing import unlimited
    from service.combos.conditions import read_condition
    from service.combos.evaluation import holds
    from service.combos.export import write_keybindings
    from service.combos.keymap import Combo
    from service.combos.keys import parse_keys, parse_stream
    from service.combos.notations import KeyReader, NotationName
    from service.combos.overlap import can_all_hold
    from service.errors import InvalidFile, InvalidRequest
    from service.languages import DICE_SETS, LANGUAGES
    from service.limits import Limits
    from service.operations.keymap_files import combos_of
    from service.reading.batch_file import answer_batch
    from service.reading.grids.reader import read_grid
    from service.reading.keybindings import read_keybindings
    from service.reading.text import UploadedFile
    from service.reading.words.dictionary import read_dictionary
    from service.reading.words.files import read_file
    from service.reading.words.lists import collect, in_even_parts
    from service.reading.words.parts import Layout, Options, Take
    from service.schemas.puzzles import PuzzleRequest
    from service.solver.boards.board import Board
    from service.solver.boards.grid import Grid, grid_from_rows
    from service.solver.boards.rules import DEFAULT_RULES
    from service.solver.words.alphabet import CLASSIC
    from service.solver.words.index import TooManyLetters, WordIndex
    from service.solver.words.speller import Speller

SEEDS = [
    "Sopa de letras\n2 3\nA Qu Ñ\n# E F\n",
    "   1 2 n\n  +-----\n1 | A B C\n...| D E F\nn | G H I\n",
    'sep=;\n;A;B\n1;"a";"b";\n2;c;d;\n',
    '[["A", "B"], "CD"]',
    "word,count\n# pets\nratón,12\nice-cream,3.5\nकिताब,1\n",
    "2\nCTRL S\nsave\nDEL\nerase\n2\nS CTRL\nDEL",
    "LUNAX\nRMESA\nT.POZ\n---\nPalabras:\n1. luna  2. oso polar\nmesa, St. Louis\n",
    "3 5\nfrogx\nqnewt\ntoadz\nfrog newt\ntoad\n",
    "3\nnube/S\nplaya/S po:noun\nｶﾞｽ\n",
    "#separator:tab\n#deck column:1\nA\t<b>nube</b>\tcloud\nTotal,3\n",
    'Night\n\n#,Theme,Word,Clue\n1,Birds,owl,"hoots,\nloudly"\n2,,wren,small, brown\n',
    "Farm\n\nBirds:\n1. **owl** - hoots\n• hen: clucks\nTrees: oak,  ash\n",
    '{"title": "Night", "words": ["owl", "fox"], "clues": ["hoots", null]}',
    "C-x M-< <C-w>h <f1> s-T",
    "⌘K⌘C, Strg + Alt + Entf, Re Pág ctrl alt S",
    "a && !(b == 'x' || a >= 1.5) || b not in c && b =~ /^[x/]\\/?$/i",
    '// c\n[{"key": "ctrl+k a", "command": "-x", "when": "!a", "args": [1],},{"command": "-y"}]',
    "⌘+ ⌘- Ctrl + K ⌘⇧P ctrl-- Page Up Ctrl++ mayús+ß",
]


def check_grid(data: bytes) -> None:
    with suppress(InvalidFile):
        dice = DICE_SETS["en-4x4"] if len(data) % 4 == 0 else None
        blank = Board("puzzle", Grid(0, 0, ()), DEFAULT_RULES["puzzle"], "en", dice)
        grid = read_grid(UploadedFile(data), blank, Limits()).grid
        assert grid_from_rows(grid.rows, 256, CLASSIC, unlimited()) == grid


def check_word_list(data: bytes) -> None:
    alphabet = list(LANGUAGES.values())[sum(data) % len(LANGUAGES)].spelling(sum(data) % 5 == 0)
    take = (None, *get_args(Take))[len(data) % 4]
    options = Options(word_column=(None, None, "2", "word")[sum(data) % 4], take=take)
    with suppress(InvalidFile, InvalidRequest, TooManyLetters):
        file, speller = UploadedFile(data), Speller(256, alphabet)
        words = read_dictionary(file, options, speller, Limits().max_file_bytes).words
        index, distinct = WordIndex.of([words], alphabet), set(words.split())
        assert index.word_count == len(distinct)
        assert all(word in index for word in distinct)
        assert sorted("".join(index.text()).split()) == sorted(distinct)


def check_puzzle_lists(data: bytes) -> None:
    speller = Speller(256, allows_punctuation=True)
    asked = get_args(Layout)[len(data) % len(get_args(Layout))]
    told = Options(asked, (None, "space", ":")[sum(data) % 3], (None, True, False)[len(data) % 3])
    if asked == "table" and sum(data) % 2:
        told = told._replace(word_column="2", title_column="1")
    for options in (Options(), told):
        try:
            parts, _ = read_file(UploadedFile(data), options, Limits().max_body_bytes)
            lists = in_even_parts(collect(parts, speller)[0])
        except (InvalidFile, InvalidRequest):
            continue
        for each in lists:
            _, words, clues = zip(*each.entries, strict=True)
            assert all(map(speller.word_or_none, words))
            PuzzleRequest(title=each.title, words=list(words), clues=list(clues))


def check_batch(data: bytes) -> None:
    with suppress(InvalidFile):
        exact, loose = (
            answer_batch(UploadedFile(data), any_order, Limits()) for any_order in (False, True)
        )
        assert all(one in (None, other) for one, other in zip(exact, loose, strict=True))


def check_keys(data: bytes) -> None:
    text = data.decode(errors="ignore")
    with suppress(InvalidRequest):
        assert len(parse_stream(text.split("\n"), 100)) == text.count("\n") + 1
    for written in (text, text.split("\n")):
        try:
            keys = parse_keys(written, 100)
        except InvalidRequest:
            continue
        assert parse_keys(list(keys), 100) == keys


def check_notations(data: bytes) -> None:
    for notation in get_args(NotationName):
        try:
            keys = KeyReader(notation, "mac").read(data.decode(errors="ignore"), 100)
        except InvalidRequest:
            continue
        assert parse_keys(list(keys), 100) == keys


def check_condition(data: bytes) -> None:
    with suppress(InvalidRequest):
        if condition := read_condition(data.decode(errors="ignore"), unlimited()):
            is_met = holds(condition.tree, {"a": 1, "b": "x", "c": ["x"]}, unlimited())
            assert can_all_hold([condition.tree], unlimited()) or not is_met


def check_keybindings(data: bytes) -> None:
    def read(file: bytes) -> list[Combo]:
        entries, _ = read_keybindings(UploadedFile(file), KeyReader(), Limits())
        return combos_of(entries, "map", KeyReader(), Limits(), unlimited())

    try:
        combos = read(data)
    except InvalidFile:
        return
    again = read(b"".join(write_keybindings(combos)))
    assert [combo[1:] for combo in again] == [combo[1:] for combo in combos]


def check_all(data: bytes) -> None:
    for check in (
        check_grid,
        check_word_list,
        check_puzzle_lists,
        check_batch,
        check_keys,
        check_notations,
        check_condition,
        check_keybindings,
    ):
        check(data)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS):
            Path(corpus, str(number)).write_text(seed, "utf-8")
        atheris.Setup([*sys.argv, corpus], check_all)
        atheris.Fuzz()
