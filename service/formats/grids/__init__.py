"""Reads a grid from a file."""
