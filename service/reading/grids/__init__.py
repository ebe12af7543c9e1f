"""Reads a grid from a file's rows, with its title and any words that are listed around it."""
