"""Keys, keymaps and look-ups."""
