"""Calls every operation on boards, words and shares.

Shipped word lists change, so most words are judged by uploaded lists. Puzzles and rolls to order
repeat only within a release, so their grids are not noted.
"""

LANGUAGES = "en es ca cs da de el fi fr it nb nl pl pt ro ru sk sr sv tr uk"
WORDS = "feet left gentle flotel teeth the hate late gale eel net tent fly lot try nett"
OWN_LISTS = {"dictionary": "all", "common_dictionary": "easy"}
SETTLED = ("kind", "language", "mode", "directions", "title", "seed", "dice", "family_friendly")
PUZZLE = {"rows": ["OWLX", "BEEX", "XCAT"], "words": ["owl", "Bee!", "bee", "yak"], "title": "Zoo"}
PAST = "2020-01-01T00:00:00Z"


def cells(*pairs):
    return [{"row": row, "col": col} for row, col in pairs]


async def upload_lists(call):
    await call("PUT /dictionaries/all", WORDS.replace(" ", "\n"))
    await call("PUT /dictionaries/easy", "feet\nleft\nthe\nnet")


async def boards(call):
    await call("GET /dice")
    for name in ("en-4x4", "en-4x4-classic", "en-5x5", "en-6x6", "es-4x4", "es-5x5"):
        rolled = await call("POST /boards", {"dice": name, "seed": 11})
        await call(f"POST /boards/{rolled['id']}/solve", {"limit": 5, "offset": 2})
    await call("POST /boards", {"size": 3, "seed": 1, "language": "es", "ttl_seconds": 60})
    await call("POST /boards", {"seed": 7, "min_words": 90, "max_words": 99})
    dice = "/boards/" + (await call("POST /boards", {"seed": 7, "dictionary": "en"}))["id"]
    for word in ("gentle", "ge", "zebra", "gte"):
        await call(f"POST {dice}/search", {"word": word, "max_matches": 3})
    await call(f"POST {dice}/solve")
    await call(f"POST {dice}/solve", {"limit": 0, "min_length": 5})
    players = [
        {"name": "red", "words": ["feet", "feet", "r2", "left", "ge", "gte"]},
        {"name": "blue", "words": ["left", "zebra", "Gentle"]},
    ]
    await call(f"POST {dice}/score", {"players": players})
    await call(f"GET {dice}/image?word=feet&mode=adjacency")
    rows = ["EQuTÑ", "ß ø # й", ["g", "a", "t", "ó"]]
    soup = "/boards/" + (await call("POST /boards", {"rows": rows}))["id"]
    for fields in ({}, {"mode": "line"}, {"mode": "line", "directions": ["S"]}):
        await call(f"POST {soup}/search", {"word": "O-tag."} | fields)
    await call(f"POST {soup}/solve", {"words": ["gato", "perro", "quT"]})
    await call("POST /boards", {"rows": ["AB", "CD"], "dice": "en-5x5", "min_length": 2})
    await call("POST /boards/import?language=es", "Animales\r\ng;a;t;o\r\nn;i;ñ;o\r\n")
    await call("POST /boards/import?mode=line&directions=S,E&directions=N", "2 3\nABC\nDEF")
    # With no room for filler, a puzzle is the same in every release.
    puzzle = {"words": ["ratón", "RATON"], "height": 1, "width": 5, "directions": ["E"], "seed": 1}
    made = "/boards/" + (await call("POST /boards/generate", puzzle))["id"]
    await call(f"POST {made}/solve")
    await call(f"GET {made}/image?solution=true")
    for method in ("GET", "HEAD", "DELETE", "GET"):
        await call(f"{method} {made}")


async def dictionaries(call):
    await call("PUT /dictionaries/fr", "chat")
    await call("PUT /dictionaries/fr", "# pets\ncat, dog\nratón 120\nr2d2\n")
    await call("GET /dictionaries")
    await call("GET /dictionaries/fr")
    soup = await call("POST /boards", {"rows": ["RATONCAT"], "dictionary": "fr"})
    await call(f"POST /boards/{soup['id']}/solve")
    await call("PUT /dictionaries/en", "cat")
    await call("DELETE /dictionaries/fr")
    await call("GET /dictionaries/pets")
    await call("POST /boards", {"dictionary": "pets"})


async def languages(call):
    await call("GET /languages")
    for code in LANGUAGES.split():
        await call(f"GET /dice?language={code}")
        for size in (4, 5):
            await call("POST /boards", {"language": code, "size": size, "seed": 3}, only=["rows"])
    for code, row, word in (
        ("de", "GRÜSSE", "grüße"),
        ("tr", "İLIK", "ilık"),
        ("el", "ΓΑΤΑΣ", "γάτας"),
        ("ru", "ЕЛКАЙ", "ёлка"),
        ("pl", "ŁÓDŹ", "łódź"),
        ("fr", "COEUR", "cœur"),
    ):
        await call(f"PUT /dictionaries/own-{code}?language={code}", word)
        await call(f"GET /dictionaries/own-{code}/words")
        fields = {"rows": [row], "language": code, "dictionary": f"own-{code}"}
        soup = await call("POST /boards", fields)
        await call(f"POST /boards/{soup['id']}/search", {"word": word})
    await call("POST /boards", {"rows": ["AB"], "dictionary": "own-pl"})
    await call("POST /boards", {"language": "sv", "family_friendly": True})
    exact = await call("POST /boards", {"rows": ["PAPÁ"], "exact_letters": True})
    await call("PUT /dictionaries/exact?exact_letters=true", "papá\npapa")
    await call(f"POST /boards/{exact['id']}/solve", {"dictionary": "exact"})


async def files(call):
    for query, content in (
        ("", "word,count\ncat,3\ndog,2\nTotal,5\n"),
        ("", "2\nwalk/DSG\nrun/S\n"),
        ("?take=first_column", "cat\tgato\ndog\tperro\n"),
        ("?take=first_word", "owl: a bird of the night\nbee: it makes honey\n"),
        ("?language=ru&encoding=koi8-r", "кот\nпёс\n".encode("koi8-r")),
    ):
        await call(f"PUT /dictionaries/read{query}", content)
        await call("GET /dictionaries/read/words")
    await call("POST /boards/import?title=Farm", "C O W X\nP I G X\n\nWords:\n1. cow\n2. pig\n")
    await call("POST /boards/import?language=ru", "К;О;Т\r\nП;Е;С\r\n".encode("cp1251"))
    await call("POST /boards/import", "|A|B|\n|-|-|\n|.|D|\n")
    await call("POST /boards/import?dice=en-4x4", "ABCDEFGHIJKLMNOP")


async def games(call):
    await upload_lists(call)
    dice = "/boards/" + (await call("POST /boards", {"seed": 7} | OWN_LISTS))["id"]
    await call(f"POST {dice}/solve")
    await call(f"POST {dice}/solve", {"words": ["feet", "gentle", "zebra"]})
    feet = cells((2, 1), (1, 0), (0, 0), (1, 1))
    for path in (feet, feet[::-1], cells((0, 0), (2, 2), (0, 0), (9, 9))):
        await call(f"POST {dice}/search", {"word": "feet", "path": path})
    players = [{"name": name, "words": ["feet", "the", name]} for name in ("left", "gale")]
    for scoring in (
        {"by_length": [0, 0, 0, 2, 7], "keep_shared": True},
        {"letter_values": {"e": 1, "F": 4}},
    ):
        await call(f"POST {dice}/score", {"players": players, "scoring": scoring})
        await call(f"POST {dice}/solve", {"limit": 2, "scoring": scoring})
    rude = await call("POST /boards", {"rows": ["XFUCK"], "family_friendly": True})
    await call(f"POST /boards/{rude['id']}/search", {"word": "fuck"})
    await call("POST /boards", {"height": 2, "width": 3, "seed": 5})
    await call("POST /boards", {"faces": [["A", "Qu"], ["B"], ["C", "D"], ["#"]], "seed": 5})
    for goals in ({"family_friendly": True}, {"min_common_words": 1}):
        order = {"contains": "gentle", "seed": 1} | goals | OWN_LISTS
        ordered = await call("POST /boards", order, only=SETTLED)
        found = ("found", "points")
        await call(f"POST /boards/{ordered['id']}/search", {"word": "gentle"}, only=found)
    await call("POST /boards", {"contains": "zzzzz", "dice": "en-4x4"})


async def puzzles(call):
    words = {"words": ["owl", "oso polar"], "clues": ["It hoots", ""], "seed": 1, "title": "Zoo"}
    for options in (
        {"level": "easy", "message": "Well done"},
        {"level": "hard", "shape": "heart", "avoid": ["cat"]},
        {"winding": True, "height": 3, "width": 4},
        {"mask": ["#........", "........."], "language": "es"},
    ):
        made = await call("POST /boards/generate", words | options, only=SETTLED)
        solved = ("mode", "dictionary", "word_count", "total_points", "missing")
        await call(f"POST /boards/{made['id']}/solve", only=solved)
    one_way = {"words": ["papá", "papa"], "clues": ["Dad", "Pope"], "height": 1, "width": 6}
    await call("POST /boards/generate", one_way | {"message": "no room", "directions": ["E"]})
    await call("POST /boards/generate", one_way | {"width": 4, "directions": ["E"], "seed": 1})
    await call("POST /boards/generate", {"words": ["owl"], "clues": []})
    listed = (await call("POST /boards", PUZZLE))["id"]
    await call(f"POST /boards/{listed}/search", {"word": "bee"})
    await call(f"GET /boards/{listed}/image?list=none&lower_case=true")
    await call(f"GET /boards/{listed}/sheet?paper=letter&solution=true&list=words")
    await call("POST /sheets", {"boards": [listed, made["id"]], "title": "Friday"})
    await call("POST /sheets", {"boards": [listed, "absent"]})


async def shares(call):
    for board, guesses in (
        ({"seed": 7} | OWN_LISTS, [{"word": word} for word in ("feet", "gte", "zebra", "r2")]),
        (
            PUZZLE,
            [
                {"word": "owl"},
                {"word": "owl", "path": cells((0, 0), (0, 1), (0, 2))},
                {"word": "cat", "path": cells((2, 1), (2, 2), (2, 3))},
            ],
        ),
    ):
        shares = f"/boards/{(await call('POST /boards', board))['id']}/shares"
        token = (await call(f"POST {shares}", {"ttl_seconds": 60}))["token"]
        await call(f"GET /shares/{token}?from=elsewhere")
        for guess in guesses:
            await call(f"POST /shares/{token}/search", guess)
        await call(f"DELETE {shares}/{token}")
        await call(f"GET /shares/{token}")
    for _ in range(100):
        await call.client.post(shares)
    await call(f"POST {shares}")


async def word_lists(call):
    for query, content in (
        ("", "word,clue\nowl,hoots at night\nfox,sly one\n"),
        ("", "Birds:\n1. owl\n2. wren\nTrees:\n- oak\n- elm\n"),
        ("", "owl: hoots at night\nfox: a sly one\n"),
        ("", "Theme,Word\nBirds,owl\n,wren\nTrees,oak\n"),
        ("", '["owl", "red fox"]'),
        ("?layout=rows", "Birds,owl,wren\nTrees,oak,elm\n"),
        ("?layout=columns", "Birds,Trees\nowl,oak\nwren,elm\n"),
        ("?word_column=2&clue_column=Hint", "No,Bird,Hint\n1,owl,hoots\n"),
        ("?language=ru", "кот, пёс, корова".encode("cp1251")),
        ("", "cat,dog\nfish,bird\n"),
    ):
        await call(f"POST /words/import{query}", content)


async def answers(call):
    dice = "/boards/" + (await call("POST /boards", {"seed": 7} | OWN_LISTS))["id"]
    hidden = "/shares/" + (await call(f"POST {dice}/shares"))["token"]
    shown = "/shares/" + (await call(f"POST {dice}/shares", {"answers_at": PAST}))["token"]
    await call(f"GET {hidden}/answers")
    await call(f"GET {shown}/answers?limit=2&offset=1")
    await call(f"POST {shown}/search", {"word": "gentle"})
    words = {"rows": ["FEETX", "XLEFT"], "words": ["feet"], "dictionary": "all"}
    puzzle = "/boards/" + (await call("POST /boards", words))["id"]
    share = await call(f"POST {puzzle}/shares", {"list": "none", "answers_at": PAST})
    share = "/shares/" + share["token"]
    await call(f"GET {share}")
    await call(f"GET {share}/answers")
    left = cells((1, 1), (1, 2), (1, 3), (1, 4))
    await call(f"POST {share}/search", {"word": "left", "path": left})
    players = [{"name": "red", "words": ["feet", "left"]}]
    for fields in ({}, {"as_player": True}, {"as_player": False}):
        await call(f"POST {puzzle}/score", {"players": players} | fields)
    book = {"boards": [puzzle.rpartition("/")[2]], "style": "book", "page_size": "6x9in"}
    await call("POST /sheets", book | {"large_print": True, "wording": {"answers": "Keys"}})
    for word in ("R2D2", "क्षति", "שלום"):
        await call("POST /boards/generate", {"words": [word], "seed": 1}, only=["right_to_left"])


PARTS = (boards, dictionaries, languages, files, word_lists, games, puzzles, shares, answers)
