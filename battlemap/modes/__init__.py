"""What a mode is, and the three that Battlemap ships."""
