"""The panels that lie over the edges of the players' map, laid out for a screen 1,080 high."""
