"""Heroes: their turns, their deeds and their fates."""
