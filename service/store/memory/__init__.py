"""The default store. It serves from this process's memory, and may keep a copy in a data file."""
