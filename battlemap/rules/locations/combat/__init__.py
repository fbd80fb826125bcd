"""Attacks, checks, losses and the odds."""
