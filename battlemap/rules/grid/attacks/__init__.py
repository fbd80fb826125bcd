"""Attacks on units and on machines, and their odds."""
