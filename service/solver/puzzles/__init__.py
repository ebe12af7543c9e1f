"""Making word-search puzzles."""
