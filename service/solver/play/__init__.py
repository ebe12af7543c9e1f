"""Looking for words on a board."""
