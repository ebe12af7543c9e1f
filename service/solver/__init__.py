"""Internal. The rules of the word games. It keeps no state, does no I/O and knows no framework."""
