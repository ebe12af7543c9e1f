"""Internal. What a running process owns: loaded dictionaries and the scheduler."""
