"""Internal. The `letter-soup` command."""
