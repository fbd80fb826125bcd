"""Moving between locations, and engaging."""
