"""What every route shares: requests, answers, problems and the spec."""
