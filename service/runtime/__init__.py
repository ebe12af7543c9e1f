"""Internal. Decides where and when each request's work runs, so that load is shared fairly."""
