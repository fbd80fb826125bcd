"""Attacks, casualties, morale, ambush and the odds."""
