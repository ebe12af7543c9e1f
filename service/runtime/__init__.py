"""Internal. What a running process owns: loaded dictionaries and the pool for heavy work."""
