"""Fields generated from a seed, as the terrain, labels and walls of a scenario."""
