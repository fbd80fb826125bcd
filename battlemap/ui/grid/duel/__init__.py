"""The GM's side of a duel: the panel under the map, and its commands."""
