"""Spells, breath weapons and the GM's blasts: areas, and how hit points become casualties."""
