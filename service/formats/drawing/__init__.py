"""Draws boards."""
