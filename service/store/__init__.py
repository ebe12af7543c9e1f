"""Internal. One protocol for saved data, with memory and Redis behind it."""
