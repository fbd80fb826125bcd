"""Reading a location scenario, writing one, and validating a stored battle."""
