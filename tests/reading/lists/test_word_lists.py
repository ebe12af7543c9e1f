"""Lists as teachers and publishers write them."""

import json

import pytest

from tests.support import invalid, ok, refused, sample, workbook

OWL = "owl=hoots at night, fox=sly one, bee=buzzes"
THEMES = "Birds> owl, wren | Trees> oak, ash"


def imported(api, content, **query):
    return api.post("/words/import", content=content, params=query)


def summary(answer):
    """Writes the lists as `Title> word=clue, word | Title> word`."""

    def entries(words, clues):
        pairs = zip(words, clues or [""] * len(words), strict=True)
        return ", ".join(f"{word}={clue}" if clue else word for word, clue in pairs)

    return " | ".join(
        (f"{each['title']}> " if each["title"] else "") + entries(each["words"], each["clues"])
        for each in answer["lists"]
    )


@pytest.mark.parametrize(
    ("content", "layout", "lists"),
    [
        (sample("clues.csv"), "table", OWL),
        (sample("dashes.txt"), "clues", OWL),
        (sample("heading.csv"), "words", "otter, heron, badger"),
        (sample("numbered.txt"), "words", "otter, heron, badger"),
        (sample("list.json"), "words", "owl, fox, bee"),
        (sample("titled-line.txt"), "rows", "Animales> gato, perro, vaca"),
        (sample("themes.csv"), "table", "Birds> Barn Owl, Wren | Trees> Oak, Silver Birch"),
        ("owl", "words", "owl"),
        ('["words", "were"]', "words", "words, were"),
        (";answer\n0;OWL\n1;FOX", "table", "OWL, FOX"),
        (
            "cat = gato\ndog = perro\nit is at the end of it = al final",
            "clues",
            "cat=gato, dog=perro, it is at the end of it=al final",
        ),
        ("| Word | Clue |\n|--|:-:|\n| *pipe* | a \\| sign |", "table", "pipe=a | sign"),
        ("Word | Clue\n-|-\n`owl` | hoots", "table", "owl=hoots"),
        ("cat::gato\ndog::perro", "clues", "cat=gato, dog=perro"),
        ('["cat", null, "dog", "hen"]', "words", "cat, dog, hen"),
        ("owl\nhen\n\nfox\n\ncow\npig", "words", "owl, hen, fox, cow, pig"),
        ("Birds\n\nowl\nwren\n\nTrees\n\noak\nash", "words", THEMES),
        ("Title: Birds\nowl, wren\n\nTitle: Trees\noak\nash", "words", THEMES),
        ("ID;PART;GERMAN;ENGLISH\nE1;Town;Hafen;harbour", "table", "Hafen=harbour"),
        (
            "## Week 1\nSight words, and more\n\n1. cat\n2. dog\n3. hen\n4. cow\n5. pig",
            "words",
            "Week 1> cat, dog, hen, cow, pig",
        ),
        ("cow (gives milk)\npig (says oink)", "clues", "cow=gives milk, pig=says oink"),
        ("cow—gives milk\npig=oinks", "clues", "cow=gives milk, pig=oinks"),
        ("abate (v.) to lessen", "clues", "abate=(v.) to lessen"),
        ("a) cow\nb. pig\nc. hen\nd. T. rex", "words", "cow, pig, hen, T. rex"),
        ("\uf0b7\tcow\n\uf0b7\tpig", "words", "cow, pig"),
        ("Word,Clue,Word,Clue\ncow,moos,pig,oinks", "table", "cow=moos, pig=oinks"),
        ("No.,Spelling Word,Sentence\n1,friend,She is mine.", "table", "friend=She is mine."),
        ("Vocabulary Word,Easy Definition\nerode,to wear", "table", "erode=to wear"),
        ("Name: ____  Date: ____\n\nFarm Animals\n\ncow\npig", "words", "Farm Animals> cow, pig"),
        ("Title: Farm\n\ncow: moos\npig: oinks", "clues", "Farm> cow=moos, pig=oinks"),
        ("Week 1\ncat\ndog\nWeek 2\nred", "words", "Week 1> cat, dog | Week 2> red"),
        (
            "Farm\ncow, pig, hen\nPets\ncat, dog, rat",
            "words",
            "Farm> cow, pig, hen | Pets> cat, dog, rat",
        ),
        ("front\nback\nleft", "words", "front, back, left"),
        ("Answer\nowl\nfox", "words", "owl, fox"),
        ("cat, answer, dog\nhen, pig, cow", "words", "cat, answer, dog, hen, pig, cow"),
        ("cat\nice  cream\ndog", "words", "cat, ice cream, dog"),
        ("cat\u2028dog", "words", "cat, dog"),
        ("Cat, dog, hen", "words", "Cat, dog, hen"),
        ("word,clue\nowl,big, very big", "table", "owl=big, very big"),
        (",Farm\n\n,cow\n,pig", "words", "Farm> cow, pig"),
        ("cat, dog", "words", "cat, dog"),
        ("Cat; Dog; Ice cream\n", "words", "Cat, Dog, Ice cream"),
        ("cat, dog, pig,\nhen, cow\n", "words", "cat, dog, pig, hen, cow"),
        ("1) cat 2) dog\n3) hen", "words", "cat, dog, hen"),
        ("1,cat\n2,dog\n", "words", "cat, dog"),
        ("• cat\n- dog\n* **hen**\n[ ] cow", "words", "cat, dog, hen, cow"),
        (
            "St. Louis\n¡hola!\nmother-in-law\nl'eau",
            "words",
            "St. Louis, ¡hola!, mother-in-law, l'eau",
        ),
        ("Farm\n\ncow\npig\n", "words", "Farm> cow, pig"),
        ("Farm\n====\ncow\npig\n", "words", "Farm> cow, pig"),
        ("Farm\n1. cow\n2. pig\n", "words", "Farm> cow, pig"),
        ("cow\n\npig\n\nhen\n", "words", "cow, pig, hen"),
        ("Words to find:\ncow\npig\n", "words", "cow, pig"),
        ("Palabras: gato, perro", "rows", "gato, perro"),
        ("Birds:\nowl\nwren\n\nTrees:\noak\nash", "words", THEMES),
        ("owl: hoots at night\nfox: sly one\nbee: buzzes", "clues", OWL),
        ("owl\thoots at night\nfox\tsly one\nbee\tbuzzes", "clues", OWL),
        ("owl,hoots at night\nfox,sly one\nbee,buzzes", "clues", OWL),
        ("1. **owl** – hoots at night\n2. fox: sly one\n3. bee = buzzes", "clues", OWL),
        ("Word: Clue\nowl: hoots at night\nfox: sly one\nbee: buzzes", "clues", OWL),
        ("hen\ncow: says moo, and has 4 legs\n", "clues", "hen, cow=says moo, and has 4 legs"),
        (
            'cow;"Moo!" it says\npig;"says ""oink"", too"',
            "clues",
            'cow="Moo!" it says, pig=says "oink", too',
        ),
        ('word,clue\nowl,"hoots\nat night"\nfox,sly one\nbee,buzzes', "table", OWL),
        ("Clue;Answer\nbig, wise;owl\nsly;fox", "table", "owl=big, wise, fox=sly"),
        ("word,clue\nowl,big, and wise\nfox,sly", "table", "owl=big, and wise, fox=sly"),
        ("| Word | Clue |\n|---|---|\n| owl | hoots |\n", "table", "owl=hoots"),
        ("Night,,\n,,\n#,Palabra,Pista\n1,búho,ulula", "table", "Night> búho=ulula"),
        ("Details,,Values\nWord,Clue,Count\nowl,hoots,3\nTotal,,3", "table", "owl=hoots"),
        ("Night, week 3\nWord,Clue\nowl,hoots", "table", "Night, week 3> owl=hoots"),
        ("Theme,Word\nRío,pez\nRi\u0301o,rana", "table", "Río> pez, rana"),
        ("Question,Answer\nWise bird,Owl", "table", "Owl=Wise bird"),
        ("Animal,Description\nowl,hoots", "table", "owl=hoots"),
        ("Theme,Word\nBirds,owl\n,wren\nTrees,oak\nTrees,ash", "table", THEMES),
        ("Theme,Word\nBirds,owl\nTrees,oak\nBirds,wren\nTrees,ash", "table", THEMES),
        ("Title,Word 1,Word 2\nBirds,owl,wren\nTrees,oak,ash", "table", THEMES),
        ('Title,Words\nBirds,"owl, wren"\nTrees,"oak, ash"', "table", THEMES),
        (json.dumps({"Birds": ["owl", "wren"], "Trees": ["oak", "ash"]}), "words", THEMES),
        (json.dumps([{"word": "owl", "clue": "hoots"}]), "table", "owl=hoots"),
        (json.dumps({"title": "Night", "words": ["owl"], "clues": None}), "table", "Night> owl"),
        (workbook(Birds=[["owl"], ["wren"]], Empty=[], Trees=[["oak"], ["ash"]]), "words", THEMES),
        (
            workbook(List=[[], [None, "Word", "Clue"], [None, "owl", "hoots,\ntoo"]]),
            "table",
            "owl=hoots, too",
        ),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_list_is_understood(shared_api, content, layout, lists):
    answer = ok(imported(shared_api, content))
    assert (answer["layout"], summary(answer)) == (layout, lists)
    ok(shared_api.post("/boards/generate", json=answer["lists"][0]), 201)


@pytest.mark.parametrize(
    ("content", "readings"),
    [
        (
            sample("two-a-line.txt"),
            {"words": "cat, dog, fish, bird", "clues": "cat=dog, fish=bird"},
        ),
        ("cat\tdog\nfish\tbird", {"words": "cat, dog, fish, bird", "clues": "cat=dog, fish=bird"}),
        ("cat     dog\nice cream   hen\n", {"words": "cat, dog, ice cream, hen"}),
        ("Birds,owl,wren\nTrees,oak,ash", {"rows": THEMES}),
        ("Birds,Trees\nowl,oak\nwren,ash", {"columns": THEMES}),
        ("Birds\nowl\nwren\n\nTrees\noak\nash", {"columns": THEMES}),
        (
            "Birds,Trees,Fish\nowl,oak,cod\n,ash",
            {"columns": "Birds> owl | Trees> oak, ash | Fish> cod"},
        ),
        ("pan,bread;sal,salt", {"words": "pan, bread, sal, salt"}),
        ("12 Angry Men\n7 Up", {"words": "12 Angry Men, 7 Up"}),
        ("Birds,owl,wren", {"words": "Birds, owl, wren", "rows": "Birds> owl, wren"}),
        (
            "owl hoots at night\nfox sly one\nbee buzzes all day long",
            {"clues": OWL + " all day long"},
        ),
        (
            "Birds: owl, wren\nTrees: oak, ash",
            {"rows": THEMES, "clues": "Birds=owl, wren, Trees=oak, ash"},
        ),
        (
            "A,BE,SEA\nDEE,EE,EFF",
            {"rows": "A> BE, SEA | DEE> EE, EFF", "columns": "A> DEE | BE> EE | SEA> EFF"},
        ),
    ],
)
def test_a_file_that_could_be_two_layouts_is_read_only_as_asked(shared_api, content, readings):
    detail = refused(imported(shared_api, content), 422, "invalid_file")
    for layout, lists in readings.items():
        assert f"`layout={layout}`" in detail
        assert summary(ok(imported(shared_api, content, layout=layout))) == lists


@pytest.mark.parametrize(
    ("content", "columns", "lists"),
    [
        ("A,B,C\nx,hoots,owl", {"word_column": "c", "clue_column": "2"}, "owl=hoots"),
        ("Word,Spanish\nowl,búho", {"word_column": "Spanish", "clue_column": "Word"}, "búho=owl"),
        ("Birds,owl\nBirds,wren\nTrees,oak\nTrees,ash", {"title_column": "1"}, THEMES),
        ("1,x,owl\n2,y,fox", {"word_column": "3"}, "owl, fox"),
    ],
)
def test_columns_can_be_named(shared_api, content, columns, lists):
    assert summary(ok(imported(shared_api, content, **columns))) == lists


def test_what_is_passed_over_is_reported_by_its_line(shared_api):
    content = '# pets\nword,clue\ncat,"purrs\nloudly"\n\nc++,beeps\n,no word\ndog,barks\n'
    answer = ok(imported(shared_api, content))
    assert [(each["line"], each["text"]) for each in answer["skipped"]] == [
        (1, "# pets"),
        (2, "word,clue"),
        (6, "c++"),
        (7, ",no word"),
    ]
    assert "'+' is not a letter" in answer["skipped"][2]["reason"]
    assert answer["lines"] == [[3, 8]]


@pytest.mark.parametrize("document", [{"words": ["owl"]}, {"Birds": ["owl"]}, [{"word": "owl"}]])
def test_the_keys_of_json_are_not_reported_as_a_heading(shared_api, document):
    assert ok(imported(shared_api, json.dumps(document)))["skipped"] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no words"),
        ("Word,Clue,Count", "It is a heading"),
        ("c++", "Line 1 was passed over: '+' is not a letter"),
        ("r2d2€\n" * 10_001, "Is this a word list?"),
        ("kalt:froid;gehen:aller", "on a line of their own"),
        ("#separator:tab\nB1.001\towl\nB1.002\tfox", "`word_column`"),
        ('["owl", ', "not valid JSON"),
        ("['owl', 'fox']", "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('["\\ud800"]', "not text"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_list_that_cannot_be_used_is_refused_with_the_cause(shared_api, content, cause):
    assert cause in refused(imported(shared_api, content), 422, "invalid_file")


def test_options_that_do_not_fit_the_file(shared_api):
    content = sample("clues.csv")
    assert "'word', 'clue'" in invalid(
        imported(shared_api, content, word_column="3"), "/word_column"
    )
    invalid(imported(shared_api, content, clue_column="2", layout="rows"), "/layout")
    invalid(imported(shared_api, content, sheet="One"), "/sheet")


@pytest.mark.parametrize(
    ("content", "lists"),
    [
        ("R2D2\nH2O\nH₂O\ncat", "R2D2, H2O, H₂O, cat"),
        ("1. R2D2\n2. 3D\n3. Apollo 11", "R2D2, 3D, Apollo 11"),
        ("word,clue\nH2O,water", "H2O=water"),
        ("1984, 2001, 365", "1984, 2001, 365"),
        ("1984\n2001\n# years\n3141592\nPage 1 of 2", "1984, 2001, 3141592"),
        ('["1984", 2001]', "1984, 2001"),
        ("१९८४\n३६५", "१९८४, ३६५"),
        ("1. 1984\n2) 2001\n• 365", "1984, 2001, 365"),
        ("Years\n\n1984\n2001", "Years> 1984, 2001"),
        ("Years: 1984, 2001\nDays:\n365\n366", "Years> 1984, 2001 | Days> 365, 366"),
        ("Word\n1984\n2001", "1984, 2001"),
        ("word,clue\n1984,Orwell\n365,", "1984=Orwell, 365"),
        ("title,word\nYears,1984\n,2001", "Years> 1984, 2001"),
        ("Theme,Word\nYears,1969\nYears,31415\nFilms,R2D2", "Years> 1969, 31415 | Films> R2D2"),
        ("Theme,Word\nFilms,Up\nFilms,101 Dalmatians\nFilms,300", "Films> Up, 101 Dalmatians, 300"),
        ("Fanta\n7 Up\nSprite", "Fanta, 7 Up, Sprite"),
        ("1. Fanta\n2. 7 Up\n3. Sprite", "Fanta, 7 Up, Sprite"),
        ("Fanta: orange\n7 Up: lime", "Fanta=orange, 7 Up=lime"),
        ("1 cat\n2 dog", "cat, dog"),
        ("1. cat\n2. dog\n3.", "cat, dog"),
        ("1,cat\n2,dog", "cat, dog"),
        ("cat,2313\ndog,12", "cat, dog"),
        ("cat\n12", "cat"),
        ("cat\ndog\n12\n12/03/2024\nPage 2\nWeek 5", "cat, dog"),
    ],
)
def test_digits_are_words_unless_they_number_or_count(shared_api, content, lists):
    assert summary(ok(imported(shared_api, content))) == lists


@pytest.mark.parametrize(
    ("layout", "content"),
    [("rows", "Years,1969,2001\nPets,cat,dog"), ("columns", "Years,Pets\n1969,cat\n2001,dog")],
)
def test_one_list_of_a_spreadsheet_may_be_numbers(shared_api, layout, content):
    answer = ok(imported(shared_api, content, layout=layout))
    assert summary(answer) == "Years> 1969, 2001 | Pets> cat, dog"


@pytest.mark.parametrize(
    ("name", "query", "lists", "reported"),
    [
        (
            "languages.csv",
            {},
            "chien=dog, chat=cat, courir=to run, la maison=the house, boire=to drink",
            ["type"],
        ),
        (
            "units.csv",
            {},
            "1> to swim=nadar, to read a book=leer un libro | "
            "2> the red coat=el abrigo rojo, to go home=ir a casa",
            [],
        ),
        ("weeks.md", {}, "Week 1> rain, train, paint | Week 2> boat, coat, road", []),
        ("nested.json", {}, "Week 1> rain=It may rain., train=The train is late.", []),
        ("book.json", {}, "Pond> frog, newt | Farm> cow, hen", ["bookTitle"]),
        ("late-clue.json", {}, "cat, dog=it barks", []),
        ("anki.txt", {}, "owl=hoots at night, fox=a sly animal, hen=lays eggs", [1, 2, 3]),
        ("two-word-columns.csv", {}, "cat, catalog, dog, dogged", []),
        ("initials.csv", {}, "e. coli, I. M. Pei, owl", []),
        ("numbers.txt", {}, "cat, 101 Dalmatians, 7 Up", []),
        (
            "slashes.txt",
            {"separator": "/////"},
            "owl=hoots at night, fox=a sly animal, hen=lays eggs",
            [],
        ),
        ("spaces.txt", {"separator": "space"}, "frog, newt, heron, otter, reed", []),
    ],
)
def test_files_as_people_save_them(shared_api, name, query, lists, reported):
    answer = ok(imported(shared_api, sample(name), **query))
    usual = ("skipped_heading", "skipped_comment")
    unused = [each["heading"] or each["number"] for each in answer["columns"] if not each["role"]]
    unused += [each["text"] for each in answer["skipped"] if each["cause"]["reason"] not in usual]
    assert (summary(answer), unused) == (lists, reported)
    if query:
        question = ok(imported(shared_api, sample(name)), 422)
        assert question["reason"] == "which_separator"
        assert question["values"]["preview"][0] == [sample(name).decode().splitlines()[0]]


def test_markdown_has_titles_tables_and_notes(shared_api):
    answer = ok(imported(shared_api, sample("tables.md")))
    assert [(each["title"], each["words"][0]) for each in answer["lists"]] == [
        ("Food", "pane"),
        ("Home", "porta"),
    ]
    content = (
        "# Nature\n\nLearn all of these by Friday, please.\n\n- Birds\n  - **owl**\n  - wren\n"
    )
    answer = ok(imported(shared_api, content + "- Trees\n  - [oak](oak.md)\n  - `ash`"))
    assert summary(answer) == THEMES
    assert [each["line"] for each in answer["skipped"]] == [1, 3]


@pytest.mark.parametrize(
    "heading",
    [
        *("Palabra,Pista,Tema", "слово,подсказка,тема", "λέξη,ορισμός,θέμα", "מילה,רמז,נושא"),
        *("الكلمة,تلميح,الموضوع", "शब्द,संकेत,विषय", "சொல்,குறிப்பு,தலைப்பு", "పదం,ఆధారం,అంశం"),
        *("คำ,คำใบ้,หัวข้อ", "Français,Español,Unité", "word_fr,word_en,topic", "de,en,lesson"),
    ],
)
def test_usual_headings_in_each_script(shared_api, heading):
    assert summary(ok(imported(shared_api, f"{heading}\nowl,búho,Birds"))) == "Birds> owl=búho"


def test_a_long_clue_or_title_is_reported_and_its_words_are_kept(shared_api):
    answer = ok(imported(shared_api, f"Theme,Word,Clue\n{'T' * 300},owl,{'hoot ' * 60}\n,fox,sly"))
    assert answer["lists"][0]["clues"] == ["", "sly"]
    reasons = [each["cause"]["reason"] for each in answer["skipped"]]
    assert reasons == ["skipped_heading", "skipped_long_clue", "skipped_long_title"]
    ok(shared_api.post("/boards/generate", json=answer["lists"][0]), 201)


@pytest.mark.parametrize(
    ("count", "query", "sizes"),
    [(500, {}, [500]), (501, {}, [250, 251]), (25, {"words_per_list": 12}, [8, 8, 9])],
)
def test_a_long_list_is_split_evenly(shared_api, count, query, sizes):
    words = [f"owl{number}" for number in range(count)]
    lists = ok(imported(shared_api, "\n".join(["Birds:", *words]), **query))["lists"]
    assert [len(each["words"]) for each in lists] == sizes
    assert [word for each in lists for word in each["words"]] == words
    assert lists[-1]["title"] == ("Birds" if count == 500 else f"Birds ({len(sizes)}/{len(sizes)})")


def test_the_answer_names_the_encoding(shared_api):
    for text, encoding in (("niño, café", "utf-8"), ("собака, кошка, корова", "cp1251")):
        answer = ok(imported(shared_api, text.encode(encoding)))
        assert (summary(answer), answer["encoding"]) == (text, encoding)
    assert ok(imported(shared_api, workbook(A=[["owl"]])))["encoding"] is None


def test_a_comma_in_a_number_does_not_part_a_phrase(shared_api):
    answer = ok(imported(shared_api, "Emma\n20,000 Leagues\nDracula\nHeidi\nKim"))
    texts = answer["lists"][0]["words"] + [each["text"] for each in answer["skipped"]]
    assert sorted(texts) == ["20,000 Leagues", "Dracula", "Emma", "Heidi", "Kim"]


def test_a_long_run_of_spaces_beside_counts_is_read(shared_api):
    content = "cat 1\ndog 2\nhen 3\nice" + " " * 200_000 + "cream"
    assert shared_api.put("/dictionaries/spaced", content=content).json()["word_count"] >= 3


@pytest.mark.parametrize("note", ["owl, " * 60 + "fox", "a b c " + "." * 200_000 + "x"], ids=len)
def test_a_long_line_under_a_grid_is_refused_by_its_number(shared_api, note):
    answer = shared_api.post("/boards/import", content=f"C A T\nD O G\n\n{note}")
    assert refused(answer, 422, "invalid_file").startswith("Line 4:")


def test_words_that_a_puzzle_would_merge_are_named(api):
    content = "A:\npapá\nPapa\nmamá\n\nB:\nmama\nniño\nnino"
    assert ok(api.post("/words/import?language=es", content=content))["merged"] == [
        ["papá", "Papa"]
    ]
