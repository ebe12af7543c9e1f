"""Derives the Spanish dice from the Spanish word list. Run: python -m scripts.derive_spanish_dice

Faces are shared out in proportion to each tile's frequency in words short enough to be played,
with one face at least for every letter, so that no word is unplayable for want of one. Vowels
have dice of their own, so that no roll lacks them or drowns in them, and the rarest tiles share
one die, so that no roll shows two.
"""

import re
from collections import Counter

from service.runtime.shipped import read_words

FACES = 6
PLAYABLE_LENGTHS = range(3, 9)
VOWELS = "AEIOU"


def tile_frequencies() -> Counter[str]:
    playable = "".join(word for word in read_words("es").split() if len(word) in PLAYABLE_LENGTHS)
    return Counter(re.findall("QU|[^Q]", playable))


def share_out(frequencies: dict[str, int], faces: int) -> list[str]:
    """One face each, and the rest by the Sainte-Laguë method."""
    counts = Counter(dict.fromkeys(frequencies, 1))
    while counts.total() < faces:
        counts[max(frequencies, key=lambda tile: frequencies[tile] / (2 * counts[tile] + 1))] += 1
    return list(counts.elements())


def deal(faces: list[str]) -> list[list[str]]:
    dice = len(faces) // FACES
    return [faces[die::dice] for die in range(dice)]


def derive(frequencies: Counter[str], size: int) -> list[tuple[str, ...]]:
    ranked = frequencies.most_common()
    rarest = [tile for tile, _ in ranked[-FACES:]]
    vowels = {tile: count for tile, count in ranked if tile in VOWELS}
    consonants = {tile: count for tile, count in ranked[:-FACES] if tile not in VOWELS}
    vowel_dice = round(size * size * sum(vowels.values()) / frequencies.total())
    consonant_dice = size * size - vowel_dice - 1
    dice = [
        *deal(share_out(vowels, vowel_dice * FACES)),
        *deal(share_out(consonants, consonant_dice * FACES)),
        rarest,
    ]
    return sorted(tuple(sorted(die)) for die in dice)


if __name__ == "__main__":
    for side in (4, 5):
        print(f"es-{side}x{side}:", ", ".join(map(" ".join, derive(tile_frequencies(), side))))
