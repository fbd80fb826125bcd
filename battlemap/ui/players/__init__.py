"""What the players see: a second window, or the GM's own by one key."""
