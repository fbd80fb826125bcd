"""Reading an army as people write it, and naming its units."""
