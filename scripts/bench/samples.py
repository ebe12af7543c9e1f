"""Inputs that the benchmark and the tests share."""

import random
from string import ascii_lowercase

STATES = """Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware,
Florida, Georgia, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine,
Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada,
New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma,
Oregon, Pennsylvania, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont,
Virginia, Washington, West Virginia, Wisconsin, Wyoming""".replace("\n", " ").split(", ")

ELEMENTS = """hydrogen helium lithium beryllium boron carbon nitrogen oxygen fluorine neon sodium
magnesium aluminium silicon phosphorus sulfur chlorine argon potassium calcium scandium titanium
vanadium chromium manganese iron cobalt nickel copper zinc gallium germanium arsenic selenium
bromine krypton rubidium strontium yttrium zirconium niobium molybdenum technetium ruthenium
rhodium palladium silver cadmium indium tin antimony tellurium iodine xenon caesium barium
lanthanum cerium praseodymium neodymium promethium samarium europium gadolinium terbium dysprosium
holmium erbium thulium ytterbium lutetium hafnium tantalum tungsten rhenium osmium iridium platinum
gold mercury thallium lead bismuth polonium astatine radon francium radium actinium thorium
protactinium uranium neptunium plutonium americium curium berkelium californium einsteinium
fermium""".split()  # noqa: SIM905

BEST_4X4 = ["PERS", "LATG", "SINE", "TERS"]
BEST_5X5 = ["LIGDR", "MANES", "IETIL", "DSRAC", "SEPES"]

# Stepping N, E, S and W alternates the colours of a chequerboard, and these blocks leave too few
# cells of one colour. Nothing short of trying every path shows the search that.
TOO_HARD_BOARD = {
    "rows": ["A#AAAAA#A", *["A" * 9] * 7, "A#AAAAA#A"],
    "mode": "adjacency",
    "directions": ["N", "E", "S", "W"],
}
TOO_HARD_WORD = "A" * 76


def random_lines(size, line_length):
    """Distinct words that share almost nothing, the worst case for an index."""
    table = bytes(ascii_lowercase.encode()[n % 26] for n in range(256))
    data = bytearray(random.Random(size).randbytes(size).translate(table))
    data[line_length :: line_length + 1] = b"\n" * len(data[line_length :: line_length + 1])
    return bytes(data)
