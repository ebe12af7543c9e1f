"""The recorded answers that have changed on purpose. CHANGELOG.md has the reasons.

A correction names a recording, an exchange by its place there, and each value that it now has.
Everything else must be just as it was recorded.
"""

# The built-in lists of release 1.0 lacked everyday words, such as APP and SNUCK.
_OF_1_0 = {
    0: {"answer/dictionaries/0/word_count": 254_236, "answer/dictionaries/1/word_count": 717_596},
    2: {"answer/word_count": 433, "answer/total_points": 1063},
    5: {"answer/word_count": 422, "answer/total_points": 1536},
}

CORRECTIONS = {"1.0/redis_reads.json": _OF_1_0}
