"""Rounds and turns, reserves, the story and victory."""
