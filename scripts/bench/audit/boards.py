"""Scenarios for boards, play, shares and dictionaries."""

from scripts.bench.audit.inputs import (
    LANGUAGES,
    SCRIPTS,
    Scenarios,
    created,
    texts,
    words,
)

SCENARIOS = Scenarios()
scenario = SCENARIOS.add

LONG_WORDS = {"side": 256, "script": "one", "count": 500, "length": 256}
FULL_PUZZLE = {"side": 180, "source": "listed", "count": 120, "length": 180, "mode": "adjacency"}


def rows(choose):
    side, script = choose("side", 4, 9, 30, 100, 180, 250, 256), choose("script", *SCRIPTS)
    grid = texts(script, side, side)
    if not (tile := choose("special", "", "?", "A/B", "A/AA")):
        return grid
    every = choose("special_every", 1, 7, 50)
    return [[tile if at % every == 0 else own for at, own in enumerate(row)] for row in grid]


def rules(choose):
    return choose.fields(
        mode=("line", "adjacency"),
        family_friendly=(True,),
        scoring=({"letter_values": {"A": 2}},),
        premiums=([{"row": 0, "col": 0, "word": 2}],),
        banned_words=(texts("two", 500, 50),),
    )


def spelling(choose):
    return choose.fields(language=LANGUAGES, exact_letters=(True,))


def roll(choose):
    return {"size": choose("side", 4, 9, 30, 100, 180, 250, 256), "seed": 1} | choose.fields(
        wildcards=(1, 16)
    )


def upload(choose):
    return {"rows": rows(choose)}


def listed(choose):
    """Its words are on the grid."""
    some = words(choose, 500)
    side = choose("side", 4, 9, 30, 100, 180, 250, 256)
    grid = texts(choose("script", *SCRIPTS), side, side)
    length = len(some[0])
    cuts = [row[at:][:length] for at in range(2) for row in grid]
    return {"rows": grid, "words": cuts[: len(some)]}


def roll_to_order(choose):
    body = roll(choose) | choose.fields(
        min_words=(1, 10**9),
        max_common_words=(0,),
        use_every_tile=(True,),
        directions=(["E"], ["N", "E", "S", "W"]),
    )
    if choose("own_dice", False, True):
        faces = texts(choose("script", *SCRIPTS), choose("faces", 6, 1, 100), choose("tile", 1, 3))
        body["faces"] = [faces] * min(body["size"] ** 2, 4096, 60_000 // len(faces))
    return body | ({"contains": words(choose, 1)[0]} if choose("contains", False, True) else {})


SOURCES = {source.__name__: source for source in (roll, upload, listed)}


async def board(api, choose):
    body = SOURCES[choose("source", *SOURCES)](choose) | rules(choose) | spelling(choose)
    return await created(api, "/boards", body)


async def share(api, choose):
    return await created(
        api,
        f"{await board(api, choose)}/shares",
        {"answers_at": "2000-01-01T00:00:00Z", "hints": "words"},
    )


async def dictionary(api, choose):
    path = "/dictionaries/own"
    (await api.put(path, content="\n".join(words(choose)))).raise_for_status()
    return path


def guess(choose):
    path = [{"row": n // 256, "col": n % 256} for n in range(choose("swiped", 0, 5, 512))]
    return {"word": words(choose, 1)[0], "path": path or None}


@scenario(
    {"making": "roll_to_order", "min_words": 10**9},
    {"making": "roll_to_order", "side": 30, "max_common_words": 0, "use_every_tile": True},
    {"making": "roll_to_order", "side": 9, "contains": True, "length": 20, "min_words": 10**9},
    {"making": "roll_to_order", "own_dice": True, "tile": 3, "script": "marked", "min_words": 1},
    {"making": "roll_to_order", "side": 1, "min_words": 1, "family_friendly": True},
    {"side": 180, "family_friendly": True},
    {"making": "listed", **FULL_PUZZLE},
)
async def create_board(api, choose):
    makings = SOURCES | {"roll_to_order": roll_to_order}
    body = makings[choose("making", *makings)](choose) | rules(choose) | spelling(choose)
    return api.build_request("POST", "/boards", json=body)


@scenario(FULL_PUZZLE)
async def get_board(api, choose):
    return api.build_request("GET", await board(api, choose))


@scenario(FULL_PUZZLE)
async def update_board(api, choose):
    return api.build_request("PATCH", await board(api, choose), json={"title": "Renamed"})


@scenario()
async def delete_board(api, choose):
    return api.build_request("DELETE", await board(api, choose))


@scenario(
    {"source": "upload", "mode": "adjacency", "max_matches": 10_000, **LONG_WORDS},
    {"source": "upload", "mode": "line", "max_matches": 10_000, **LONG_WORDS, "length": 100},
    {"source": "upload", "side": 30, "special": "A/AA", "script": "two", "length": 20},
    FULL_PUZZLE,
)
async def search_board(api, choose):
    body = guess(choose) | choose.fields(max_matches=(300, 10_000))
    return api.build_request("POST", f"{await board(api, choose)}/search", json=body)


@scenario(
    {"side": 256, "limit": 10**9},
    {"source": "upload", "side": 100, "special": "?", "mode": "adjacency", "limit": 10**9},
    {"source": "upload", "asking": "words", "mode": "line", **LONG_WORDS, "script": "two"},
    {"source": "upload", "asking": "words", "script": "marked", "count": 100_000, "length": 9},
    {"source": "upload", "asking": "words", **LONG_WORDS, "script": "hangul"},
    FULL_PUZZLE,
)
async def solve_board(api, choose):
    body, asking = (
        choose.fields(limit=(0, 400, 10**9), order=("points",)),
        choose("asking", "", "words", "own"),
    )
    if asking == "words":
        body["words"] = words(choose)
    elif asking == "own":
        await dictionary(api, choose)
        body["dictionary"] = "own"
    return api.build_request("POST", f"{await board(api, choose)}/solve", json=body)


@scenario({"count": 100_000, "length": 2}, {"count": 100_000, "script": "hangul", "length": 2})
async def score_board(api, choose):
    count, some = choose("players", 1, 10, 1000), words(choose)
    players = [{"name": "", "words": some[n::count]} for n in range(count)]
    path = f"{await board(api, choose)}/score"
    return api.build_request("POST", path, json={"players": players})


@scenario()
async def create_share(api, choose):
    return api.build_request("POST", f"{await board(api, choose)}/shares")


@scenario()
async def delete_share(api, choose):
    path = await board(api, choose)
    return api.build_request("DELETE", path + await created(api, f"{path}/shares", {}))


@scenario({"side": 256})
async def get_share(api, choose):
    return api.build_request("GET", await share(api, choose))


@scenario({"side": 256}, FULL_PUZZLE)
async def get_share_answers(api, choose):
    return api.build_request("GET", f"{await share(api, choose)}/answers")


@scenario({"side": 9}, {"side": 256}, FULL_PUZZLE)
async def get_share_hint(api, choose):
    body = {"kind": choose("kind", "tiles", "letters", "words"), "found": words(choose, 10_000)}
    return api.build_request("POST", f"{await share(api, choose)}/hints", json=body)


@scenario(FULL_PUZZLE | {"swiped": 5})
async def search_share(api, choose):
    return api.build_request("POST", f"{await share(api, choose)}/search", json=guess(choose))


@scenario()
async def get_dictionary(api, choose):
    return api.build_request("GET", await dictionary(api, choose))


@scenario()
async def delete_dictionary(api, choose):
    return api.build_request("DELETE", await dictionary(api, choose))


@scenario()
async def download_dictionary(api, choose):
    path = choose("built_in", "", *(f"/dictionaries/{code}" for code in LANGUAGES))
    return api.build_request("GET", f"{path or await dictionary(api, choose)}/words")


@scenario()
async def list_dictionaries(api, choose):
    return api.build_request("GET", "/dictionaries")


@scenario()
async def list_languages(api, choose):
    return api.build_request("GET", "/languages")


@scenario()
async def list_dice(api, choose):
    return api.build_request("GET", "/dice")


@scenario()
async def get_health(api, choose):
    return api.build_request("GET", "/health")
