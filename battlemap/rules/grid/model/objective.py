"""A grid battle's objectives are those that every mode has."""

from battlemap.rules.core.story.model import Aim, Objective

__all__ = ["Aim", "Objective"]
