"""How a grid battle is told."""
