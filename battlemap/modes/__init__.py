"""What a mode is, and the two that Battlemap ships."""
