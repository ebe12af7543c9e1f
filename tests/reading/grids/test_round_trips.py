"""A puzzle written in any layout comes back the same, and a damaged one never as another."""

from itertools import zip_longest
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

import pytest

from tests.support import ok, refused

WORDS = ["owl", "bee", "frog", "newt", "otter", "heron", "stoat", "badger", "rabbit", "red fox"]
CLUES = ["It lives by the pond", "Small, quick and shy", "You may hear it at night"]
ENTRIES = ["{word}", "{number}. {word}", "- {word}"]
CLUED_ENTRIES = ["{word}: {clue}", "{word} - {clue}", "{number}. {word}: {clue}", "{word}\t{clue}"]
NOTES = ["Page 1 of 2", "Made at example.com", "Have fun with this puzzle!"]
SEEDS = range(400)


class Puzzle(NamedTuple):
    title: str | None
    rows: list[str]
    words: list[tuple[str, str | None]]


def some_puzzle(random):
    height, width = random.randint(6, 9), random.randint(6, 9)
    rows = [random.choices(ascii_uppercase, k=width) for _ in range(height)]
    words = random.sample(WORDS, random.choice([0, 2, 3, 5]))
    for row, word in zip(random.sample(rows, len(words)), words, strict=True):
        letters = word.upper().replace(" ", "")[:: random.choice([1, -1])]
        start = random.randint(0, width - len(letters))
        row[start : start + len(letters)] = letters
    case, has_clues = random.choice([str.lower, str.upper, str.title]), random.random() < 0.4
    return Puzzle(
        random.choice([None, "Down by the river", "Pond life, level 2"]),
        list(map("".join, rows)),
        [(case(word), random.choice(CLUES) if has_clues else None) for word in words],
    )


def written(puzzle, random):
    """Returns the file's lines, and the number of the line that each row is on."""
    separator, case = (
        random.choice(["", "", " ", ",", ";", "\t", " | "]),
        random.choice([str.upper] * 3 + [str.lower]),
    )
    grid = [separator.join(case(row)) for row in puzzle.rows]
    template = random.choice(CLUED_ENTRIES if any(clue for _, clue in puzzle.words) else ENTRIES)
    entries = [
        template.format(number=number, word=word, clue=clue)
        for number, (word, clue) in enumerate(puzzle.words, 1)
    ]
    place = random.choice(["below", "below", "above", "right", "left"]) if entries else None
    if place in ("above", "below") and template == "{word}" and random.random() < 0.3:
        entries = [", ".join(entries)]
    entries = random.choice([[], [], ["Words:"], ["Words to find"]]) * bool(entries) + entries
    above, below = [puzzle.title, *[""] * random.randint(0, 1)] if puzzle.title else [], []
    # Words that are written like the rows need an empty line, or they would be rows.
    gap = [""] * random.randint(not separator, 1)
    if place == "above":
        above += entries + gap
    elif place == "below":
        below = gap + entries
    elif place:
        between = separator * random.randint(1, 2) if separator in (",", ";", "\t") else "    "
        pairs = zip_longest(grid, entries, fillvalue="")
        grid = [between.join(pair if place == "right" else pair[::-1]) for pair in pairs]
    return above + grid + below, range(len(above) + 1, len(above) + len(grid) + 1)


def read_back(response):
    board = ok(response, 201)
    words = [(word["text"], word["clue"]) for word in board["words"]]
    return Puzzle(board["title"], list(map("".join, board["rows"])), words)


def imported(api, lines):
    return api.post("/boards/import", content="\n".join(lines))


def test_a_puzzle_comes_back_the_same(shared_api):
    for random in map(Random, SEEDS):
        puzzle = some_puzzle(random)
        lines, _ = written(puzzle, random)
        response = imported(shared_api, lines)
        assert response.is_success, "\n".join([*lines, response.text])
        assert read_back(response) == puzzle, "\n".join(lines)


def test_a_damaged_row_is_refused_with_its_line(shared_api):
    for random in map(Random, SEEDS):
        puzzle = some_puzzle(random)
        at = random.choice([0, -1, random.randrange(len(puzzle.rows))])
        row, column = puzzle.rows[at], random.randrange(1, len(puzzle.rows[at]))
        extra = "".join(random.choices(ascii_uppercase, k=random.randint(1, 20)))
        puzzle.rows[at] = random.choice(
            [row[:column], row[column:], row + extra, row[:column] + "%" + row[column + 1 :]]
        )
        lines, row_numbers = written(puzzle, random)
        response = imported(shared_api, lines)
        assert not response.is_success, "\n".join(lines)
        message = refused(response, 422, "invalid_file")
        # A column of words beside the grid may be as even as the damaged rows are.
        if not any("    " in line for line in lines):
            assert message.startswith(f"Line {row_numbers[at]}: "), "\n".join([*lines, message])


def test_every_line_is_used_or_reported(shared_api):
    for random in map(Random, SEEDS):
        puzzle = some_puzzle(random)
        lines, row_numbers = written(puzzle, random)
        top = ["Name: ______", ""] * random.randint(0, 1)
        lines = [*top, *lines, "", *random.sample(NOTES, random.randint(0, 2))]
        response = imported(shared_api, lines)
        assert response.is_success, "\n".join([*lines, response.text])
        assert read_back(response) == puzzle, "\n".join(lines)
        reported = {each["line"] for each in response.json()["skipped"]}
        used = [*(word for word, _ in puzzle.words), *filter(None, [puzzle.title])]
        for number, line in enumerate(lines, 1):
            is_used = number - len(top) in row_numbers or any(text in line for text in used)
            assert is_used or not line or number in reported, "\n".join([*lines, line])


def test_a_word_comes_back_as_it_was_typed(shared_api):
    typed = ["e. coli", "St. Louis", "I. M. Pei", "o'clock", "T-shirt", "Ice Cream", "¡hola!"]
    for random in map(Random, range(100)):
        words = random.sample(typed, random.randint(3, 7))
        rows = ["".join(filter(str.isalpha, word)).upper().ljust(9, "X") for word in words]
        template = random.choice(ENTRIES)
        entries = [template.format(number=at, word=word) for at, word in enumerate(words, 1)]
        board = read_back(imported(shared_api, [*rows, "", *entries]))
        assert board.words == [(word, None) for word in words]


def test_a_question_shows_the_rows_and_a_stated_size_settles_it(shared_api):
    for random in map(Random, range(100)):
        while not (puzzle := some_puzzle(random)).words:
            pass
        words = [word.upper().replace(" ", "") for word, _ in puzzle.words] + ["YAK"]
        lines = [*puzzle.rows, *words]
        question = ok(imported(shared_api, lines), 422)
        assert question["values"]["preview"] == [[line] for line in lines[:10]]
        size = f"{len(puzzle.rows)} {len(puzzle.rows[0])}"
        for settled in ([size, *lines], [*puzzle.rows, "", *words]):
            board = read_back(imported(shared_api, settled))
            assert board == (None, puzzle.rows, [(word, None) for word in words])


@pytest.mark.parametrize("seed", range(12))
def test_the_list_under_a_grid_is_read_as_the_same_list_is_alone(shared_api, seed):
    random = Random(seed)
    while not (puzzle := some_puzzle(random)).words:
        pass
    template = random.choice(CLUED_ENTRIES if puzzle.words[0][1] else ENTRIES)
    entries = [template.format(number=1, word=word, clue=clue) for word, clue in puzzle.words]
    [alone] = ok(shared_api.post("/words/import", content="\n".join(entries)))["lists"]
    under = read_back(imported(shared_api, [*puzzle.rows, "", *entries])).words
    assert under == list(zip_longest(alone["words"], alone["clues"] or ()))
