"""Preparing a battle in the window."""
