"""The location map's gestures, and the marks that they draw."""
