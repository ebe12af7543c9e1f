"""Grids, boards and dice."""
