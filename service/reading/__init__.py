"""Internal. Reads users' files: grids, word lists, dictionaries, keymaps and batches of keys."""
