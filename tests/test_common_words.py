"""The common words, which a daily puzzle requires, through HTTP."""

import pytest

from tests.support import new_board, ok, solve

UNFIT = {
    "en": "kill murdered stab idiot morons",
    "es": "matar asesino idiota",
    "fr": "tuer meurtre idiote",
    "de": "mord töten idioten",
    "pt": "matar idiota",
    "nl": "moord idioot",
    "ru": "убить убийца идиот",
}
NAMES = {
    "en": "john peter maria",
    "es": "amir juan home",
    "fr": "marc louis girl",
    "de": "jens more peter",
    "pt": "oscar bruno games",
    "nl": "piet chris happy",
    "ru": "иван катя кайл",
}
# Some of these look like unfit words, or are names too.
EVERYDAY = {
    "en": "grape canal analyse skill stable oat otters rose app tech wifi",
    "es": "casa torre año violín materia puñetazo",
    "fr": "maison pierre lois violon déconnecter",
    "de": "haus vogel marsch rose",
    "pt": "casa você mata autocarro comboio telemóvel equipa",
    "nl": "huis fiets kent heks toverkracht",
    "ru": "дом кошка страх яблоко",
}


def marks(api, language, listing, **rules):
    """Whether each word is common, or None if it doesn't play."""
    found = {}
    for word in listing.split():
        board = new_board(api, [word], language=language)
        spelled = "".join(board["rows"][0])
        answers = solve(api, board, **rules)["words"]
        found[word] = next((each["common"] for each in answers if each["word"] == spelled), None)
    return found


@pytest.mark.parametrize("language", UNFIT)
def test_unfit_words_play_but_are_not_common(api, language):
    found = marks(api, language, UNFIT[language], family_friendly=True)
    assert found == dict.fromkeys(found, False)


@pytest.mark.parametrize("language", NAMES)
def test_names_and_foreign_words_are_not_common(api, language):
    assert [word for word, common in marks(api, language, NAMES[language]).items() if common] == []


@pytest.mark.parametrize("language", EVERYDAY)
def test_everyday_words_are_common(api, language):
    found = marks(api, language, EVERYDAY[language])
    assert found == dict.fromkeys(found, True)


@pytest.mark.parametrize(
    ("language", "listing"),
    [
        ("en", "pawl haft tare shit bitches"),
        ("es", "mierda putas"),
        ("fr", "merde salope"),
        ("de", "arschloch ficken"),
        ("pt", "merda puta"),
        ("nl", "klootzak hoer"),
        ("ru", "сука дерьмо"),
    ],
)
def test_obscure_and_offensive_words_are_not_common_under_plain_rules(api, language, listing):
    found = marks(api, language, listing)
    assert found == dict.fromkeys(found, False)


def test_seven_languages_have_a_common_list(api):
    names = {entry["name"] for entry in ok(api.get("/dictionaries"))["dictionaries"]}
    assert {f"{language}-common" for language in EVERYDAY} <= names


def test_family_friendly_rolls_require_no_unfit_word(api):
    met = set()
    for seed in range(100):
        answers = solve(api, new_board(api, seed=seed, family_friendly=True))["words"]
        met |= {(each["word"].lower(), each["common"]) for each in answers}
    assert {common for word, common in met if word in UNFIT["en"].split()} == {False}
