"""Abilities as data: their vocabulary, modifiers, triggers, effects and wording."""
