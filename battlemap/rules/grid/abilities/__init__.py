"""Abilities in play: their triggers, effects and wording."""
