"""Internal. The rules, stateless: no framework and no I/O."""
