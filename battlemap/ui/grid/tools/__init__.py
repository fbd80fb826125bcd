"""The grid's gestures, and the marks that they draw on the map."""
