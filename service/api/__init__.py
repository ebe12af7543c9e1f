"""Internal. Routers, problems and guards."""
