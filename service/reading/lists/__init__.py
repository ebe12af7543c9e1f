"""Reads the word lists that puzzles are made from: words alone, with clues, or by theme."""
