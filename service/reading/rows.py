"""Rows of cells, which are what word lists, dictionaries and grids are all read from."""

import re

DELIMITERS = "\t;|,"
LINE_BREAK = "\u2028"  # It stands for a line break inside a cell.

# Excel starts a CSV file with this line to name its delimiter.
_STATED_DELIMITER = re.compile(rf'\A(\s*)"?sep=([{DELIMITERS}])"?[ \t,;]*$', re.MULTILINE)
# A spreadsheet puts a cell that has several lines in quotes.
_CELL_OF_SEVERAL_LINES = re.compile(
    rf'(?<![^\n{DELIMITERS}])"(?:[^"\n]|""){{0,2000}}+(?:\n(?:[^"\n]|""){{0,2000}}+){{1,30}}+"'
    rf"(?![^\n{DELIMITERS}])"
)
