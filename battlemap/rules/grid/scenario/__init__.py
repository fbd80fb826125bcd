"""Reading a grid scenario, writing one, and validating a stored battle."""
