"""A list takes its puzzle's level, size and message from columns so headed."""

import json

import pytest

from tests.support import ok, workbook

EXPECTED = [
    {"title": "Farm", "words": ["cow", "hen"], "level": "easy", "size": 9, "message": "Moo, moo"},
    {"title": "Sea", "words": ["eel", "cod"], "level": "hard", "size": None, "message": None},
]
FILES = [
    "Theme,Word,Level,Size,Message\n"
    'Farm,cow,Easy,9,"Moo, moo"\nFarm,hen,,,\nSea,eel,hard,,\n,cod,,,',
    "Tema;Nivel;Tamaño;Mensaje;Palabras\nFarm;Fácil;9x9;Moo, moo;cow, hen\nSea;DIFICIL;;;eel, cod",
    "Title\tGrid size\tHidden message\tDifficulty\tWord 1\tWord 2\n"
    "Farm\t9\tMoo, moo\teasy\tcow\then\nSea\t\t\thard\teel\tcod",
    workbook(
        Farm=[
            ["Word", "Level", "Size", "Message"],
            ["cow", "easy", 9, "Moo, moo"],
            ["hen", "easy", 9],
        ],
        Sea=[["Word", "Level"], ["eel", "hard"], ["cod"]],
    ),
    json.dumps({"lists": EXPECTED}),
]


def read(api, content):
    return ok(api.post("/words/import", content=content))


@pytest.mark.parametrize("content", FILES, ids=range(len(FILES)))
def test_each_list_gets_its_own(api, content):
    answer = read(api, content)
    assert answer["lists"] == [each | {"clues": None} for each in EXPECTED]
    assert {"level", "size", "message"} <= {column["role"] for column in answer["columns"]}
    assert {each["cause"]["reason"] for each in answer["skipped"]} <= {"skipped_heading"}
    assert ok(api.post("/boards/generate", json=answer["lists"][0]), 201)["width"] == 9


@pytest.mark.parametrize(
    "column", ["Level\nA1\nA1", "Level\neasy\nhard", "Size\n3\n5", "Size\nS\nXL"]
)
def test_a_column_about_single_words_is_not_used(api, column):
    rows = zip(["Word", "cat", "horse"], column.splitlines(), strict=True)
    answer = read(api, "\n".join(map(",".join, rows)))
    assert [column["role"] for column in answer["columns"]] == ["word", None]
    assert (answer["lists"][0]["level"], answer["lists"][0]["size"]) == (None, None)


def test_a_value_that_is_not_used_is_reported(api):
    rows = "Theme,Word,Level\nA,ant,easy\nB,bee,hard\nC,cow,tough\nD,dog,easy\nD,doe,hard"
    answer = read(api, rows)
    assert [each["level"] for each in answer["lists"]] == ["easy", "hard", None, "easy"]
    assert [(each["line"], each["cause"]["reason"]) for each in answer["skipped"][1:]] == [
        (4, "skipped_level"),
        (6, "skipped_second_setting"),
    ]
