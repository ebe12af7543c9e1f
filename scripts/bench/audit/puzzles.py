"""Scenarios for making puzzles."""

from scripts.bench.audit.boards import spelling
from scripts.bench.audit.inputs import SCRIPTS, Scenarios, texts, words

SCENARIOS = Scenarios()
scenario = SCENARIOS.add


def puzzle(choose):
    given = choose("words", None) or words(choose, 500)
    body = {"words": [given[0] + "—" * choose("dashes", 0, 0, 100, 1700), *given[1:]]}
    if clue := choose("clue", 0, 20, 200):
        body["clues"] = texts(choose("clue_script", "latin", *SCRIPTS), len(given), clue)
    if avoided := choose("avoided", 0, 0, 10, 2000):
        script, length = choose("script", *SCRIPTS), choose("avoided_length", 3, 2, 25, 256)
        body["avoid"] = texts(script, avoided, length, most_letters=600_000)
    options = choose.fields(
        avoid=(["a"],),
        size=(10, 44, 256),
        level=("easy", "hard"),
        shape=("star",),
        winding=(True,),
        message=("well done",),
    )
    if options.get("winding") and choose("spanning", False, True):
        body["spanning"] = body["words"][0]
    return body | options | spelling(choose) | {"seed": choose("seed", 1, 76)}


@scenario(
    {},
    {"words": ["cat", "dog", "a"], "avoid": ["a"], "level": "hard"},
    {"words": ["Qu", "Qué"], "language": "el", "exact_letters": True, "seed": 76, "winding": True},
    {"avoided": 2000, "avoided_length": 256},
)
async def generate_board(api, choose):
    return api.build_request("POST", "/boards/generate", json=puzzle(choose))
