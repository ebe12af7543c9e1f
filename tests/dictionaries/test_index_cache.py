from types import SimpleNamespace

from service.dictionaries.index_cache import ROOM_FOR_SHIPPED_LISTS, IndexCache
from service.dictionaries.shipped import DICTIONARIES
from service.limits import MIB


def test_it_keeps_the_latest_used_within_its_size_and_spares_small_ones():
    cache = IndexCache(100 * MIB)
    cache.put("small", SimpleNamespace(size=1000))
    for key in range(10):
        cache.put(key, SimpleNamespace(size=30 * MIB))
        cache.get(0)
    assert [key for key in ("small", *range(10)) if cache.get(key)] == ["small", 0, 8, 9]


def test_every_shipped_list_fits_at_once_even_with_no_room_for_uploads():
    cache = IndexCache(ROOM_FOR_SHIPPED_LISTS)
    for words in DICTIONARIES.values():
        cache.put(words, words.load())
    assert all(cache.get(words).word_count == words.word_count for words in DICTIONARIES.values())
