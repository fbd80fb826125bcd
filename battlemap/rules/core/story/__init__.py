"""The story that the GM has planned, in any mode: beats, handouts and objectives."""
