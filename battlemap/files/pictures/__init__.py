"""Kinds of picture that a battle does not hold as they are."""
