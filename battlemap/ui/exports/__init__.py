"""Exports from the window, each with a preview."""
