"""How a grid battle is drawn."""
