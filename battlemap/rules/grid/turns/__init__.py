"""Rounds and turns, what a unit may do in one, reserves and victory."""
