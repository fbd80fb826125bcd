"""The grid's gestures in Play, a tool for each."""
