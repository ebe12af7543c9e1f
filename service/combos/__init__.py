"""Internal. Keys, conditions, and the keymaps that hold combos."""
