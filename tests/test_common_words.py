"""The common words, which a daily puzzle requires, through HTTP."""

import pytest

from scripts.languages import sample_common
from scripts.languages.familiar import Evidence
from scripts.languages.families import Family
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
    "es": "amir juan home norman lady etiopía grant carter",
    "fr": "marc louis girl carter renée oil",
    "de": "jens more peter moser meth grant",
    "pt": "oscar bruno games carter",
    "nl": "piet chris happy",
    "ru": "иван катя кайл",
}
# Some of these look like unfit words, or are names too.
EVERYDAY = {
    "en": "grape canal analyse skill stable oat otters rose app tech wifi",
    "es": "casa torre año violín materia puñetazo mata mate necio educa red sol",
    "fr": "maison pierre lois violon déconnecter violent sotte niait",
    "de": "haus vogel marsch rose doof gelbes",
    "pt": "casa você mata autocarro comboio telemóvel equipa matas tolo educa",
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


@pytest.mark.parametrize("language", sample_common.FIRST_SEEDS)
def test_at_most_two_common_answers_in_a_hundred_are_unfair(language):
    drawn, _ = sample_common.sample(language, sample_common.FIRST_SEEDS[language])
    labels = sample_common.labels(language)
    assert len(drawn) == 500
    # A word with no label counts against the list.
    assert len([word for word in drawn if labels.get(word) != "known"]) <= 10


def chosen(ranks, *families, english=(), abroad=(), names="", surnames="", unlisted=""):
    lists = (listing.split() for listing in (names, surnames, unlisted))
    return Evidence(ranks, dict(english), [dict(abroad)], *lists).words(families)


def test_a_name_is_doubted_only_if_it_is_as_frequent_abroad():
    ranks, abroad = {"grant": 4000, "torre": 3000}, {"grant": 4200, "torre": 30_000}
    assert chosen(ranks, english=abroad, abroad=abroad, surnames="grant torre") == {"torre"}


def test_untranslated_english_is_doubted_but_a_word_that_english_shares_is_not():
    ranks, english = {"girl": 6000, "four": 4000}, {"girl": 200, "four": 400}
    assert chosen(ranks, english=english, abroad={"girl": 7000, "four": 25_000}) == {"four"}


def test_a_name_that_the_dictionary_lacks_is_doubted_but_a_derivation_is_not():
    ranks = {"etiopía": 9000, "dámelas": 9000}
    assert chosen(ranks, surnames="etiopía", unlisted="etiopía dámelas") == {"dámelas"}


def test_a_plural_vouches_for_a_word_that_is_also_a_name():
    family = Family("perla", {"perlas"})
    assert chosen({"perla": 12_000}, family, names="perla") == set()
    assert chosen({"perla": 12_000, "perlas": 9000}, family, names="perla") == {"perla", "perlas"}


def test_a_verb_needs_two_witnesses_to_bring_in_its_unheard_forms():
    family = Family("educar", {"educa", "educado", "educó"}, {"educado", "educó"})
    ranks = {"educar": 9000, "educado": 5000}
    assert "educa" not in chosen(ranks, family)
    assert "educa" in chosen(ranks | {"educó": 20_000}, family)
