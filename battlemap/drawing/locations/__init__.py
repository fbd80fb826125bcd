"""How a location battle is drawn."""
