"""A war in the window."""
