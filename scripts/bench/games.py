"""How often the orders that games need are met. Nothing here is timed."""

from collections import defaultdict
from random import Random

import httpx

from scripts import servers
from scripts.bench.timing import report
from service.dictionaries.shipped import DICTIONARIES, ShippedList

SAMPLE = 200
FARM = ["cow", "pig", "horse", "sheep", "goat", "chicken", "duck", "tractor", "barn", "farmer"]
BREAKFAST = ["breakfast", "toast", "eggs", "juice", "cereal", "bacon", "waffle", "porridge"]


def planted_words(api: httpx.Client, words: ShippedList) -> None:
    sample = Random(1).sample([word for word in words.words() if 8 <= len(word) <= 10], SAMPLE)
    is_clean = bool(ShippedList(words.language, "offensive").word_count)
    order = {"language": words.language, "family_friendly": is_clean}
    met = sum(
        api.post("/boards", json=order | {"contains": word, "seed": seed}).is_success
        for seed, word in enumerate(sample)
    )
    report(f"`contains` in {words.language}", f"{met} of {SAMPLE}", met / SAMPLE, least=0.98)


def full_covers(api: httpx.Client) -> None:
    by_length = defaultdict(list)
    for word in ShippedList("en", "common").words():
        by_length[len(word)].append(word)
    met = 0
    for seed in range(SAMPLE):
        random, lengths = Random(seed), []
        first = random.randint(8, 12)
        while sum(lengths) != 48:
            lengths = [first, *random.choices(range(4, 9), k=random.randint(5, 7))]
        words = [random.choice(by_length[length]) for length in lengths]
        order = {"words": words, "spanning": words[0], "height": 8, "width": 6, "seed": seed}
        met += api.post("/boards/generate", json=order | {"winding": True}).is_success
    report("spanned covers of 8×6", f"{met} of {SAMPLE}", met / SAMPLE, least=0.95)


def breakfast_puzzles(api: httpx.Client) -> None:
    """This is the recipe in docs/games.md."""
    order = {"words": BREAKFAST, "winding": True, "spanning": "breakfast", "height": 8, "width": 6}
    met = sum(
        api.post("/boards/generate", json=order | {"seed": seed}).is_success
        for seed in range(SAMPLE)
    )
    report("breakfast puzzles", f"{met} of {SAMPLE}", met / SAMPLE, least=0.975)


def hidden_messages(api: httpx.Client, message: str, least: float) -> None:
    order = {"words": FARM, "level": "easy", "message": message}
    met = 0
    for seed in range(SAMPLE):
        rows = api.post("/boards/generate", json=order | {"seed": seed}).json()["rows"]
        met += not any(word in "".join(row) for row in rows for word in message.upper().split())
    report(f"“{message}” broken up", f"{met} of {SAMPLE}", met / SAMPLE, least=least)


def run() -> None:
    with servers.service() as server, httpx.Client(base_url=server.url, timeout=60) as api:
        full_covers(api)
        breakfast_puzzles(api)
        hidden_messages(api, "Well done", least=0.9)
        hidden_messages(api, "The quick brown fox jumps over the lazy dog", least=0.7)
        for words in DICTIONARIES.values():
            if words.part == "words":
                planted_words(api, words)
