"""Casting a spell that has been aimed, and the kinds that do more than fall on somebody."""
