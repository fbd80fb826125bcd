"""Abilities, spells, effects and kinds of condition as data, and the reasons that events give."""
