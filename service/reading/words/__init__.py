"""Reads words, for puzzles and for dictionaries, by a file's structure.

`files.py` finds the parts of a file. Each is a table (`table.py`) or a list of entries
(`entries.py`). Where structure doesn't decide, they raise a question instead of guessing.
"""
