"""Words whose main sense is sexual don't play in a family-friendly game. Lookalikes do."""

import pytest

from scripts.languages import rude
from service.dictionaries.shipped import ShippedList
from service.languages import LANGUAGES
from tests.support import new_board, search, solve

SEXUAL = {
    "en": "porn porno rape raped rapists sex sexy anus penises orgasm semen incest erotic brothels",
    "es": "sexo pene penes violada violaron porno orgasmo ano burdeles",
    "fr": "sexe viol violée anus pénis porno orgasmes baisent",
    "de": "sex penis pornos vergewaltigt orgasmus geile bordell",
    "pt": "sexo estupro estuprada pênis pornô orgasmo tesão",
    "nl": "seks porno verkracht penissen orgasme geil bordeel",
    "pl": "seks seksem porno penisa gwałt zgwałcona orgazm",
    "ru": "секс сексом пенис порно изнасиловал оргазма",
    "it": "sesso porno pene stupro stuprata orgasmi",
}
INNOCENT = {
    "en": "class grape drape therapist canal analyse sextet sexist unisex screw lustre lesbian",
    "es": "año sexto violín viola violeta peine análisis canal follaje",
    "fr": "violon violet violent baiser analyse canal sextant",
    "de": "sechs analyse kanal vogel vögel sextett",
    "pt": "sexta viola violino violeta transe canal análise",
    "nl": "sekse reeks heks kanaal analyse geïllustreerd",
    "pl": "sekstet gwałtowny kopuła analiza",
    "ru": "секстет страх пенистый анализ трахея",
    "it": "sesto anno penna canale viola scopa",
}


def reasons(api, language, listing):
    words = listing.split()
    rows = [word.ljust(max(map(len, words)), "#") for word in words]
    board = new_board(api, rows, language=language, family_friendly=True)
    return {word: search(api, board, word)["reason"] for word in words}


@pytest.mark.parametrize("language", SEXUAL)
def test_sexual_words_are_offensive(shared_api, language):
    found = reasons(shared_api, language, SEXUAL[language])
    assert found == dict.fromkeys(found, "offensive")


@pytest.mark.parametrize("language", INNOCENT)
def test_innocent_words_play(shared_api, language):
    found = reasons(shared_api, language, INNOCENT[language])
    assert found == dict.fromkeys(found)


@pytest.mark.parametrize("seed", [1, 46])
def test_a_roll_has_none_of_them(shared_api, seed):
    board = new_board(shared_api, seed=seed, family_friendly=True)
    assert not solve(shared_api, board, words=SEXUAL["en"].split(), family_friendly=False)["words"]


@pytest.mark.parametrize("language", ["en", "fr", "it"])
def test_the_shipped_list_is_made_from_todays_labels(language):
    words = ShippedList(language)
    listed = words.words() if words.word_count else []
    offensive, _ = rude.own_lists(language, LANGUAGES[language].alphabet, listed)
    assert offensive == set(ShippedList(language, "offensive").words())
