"""The location map's gestures in Play, a tool for each."""
