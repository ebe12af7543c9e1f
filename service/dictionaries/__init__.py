"""Internal. Finds word lists by name, built in or uploaded, and keeps their indexes at hand."""
