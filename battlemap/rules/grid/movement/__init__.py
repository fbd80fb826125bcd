"""Moving and turning: reach, paths, and what walls do to them."""
