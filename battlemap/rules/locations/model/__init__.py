"""What a location battle is made of: the map, units, PCs, the book and house rules."""
