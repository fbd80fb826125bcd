"""How a location battle is told."""
