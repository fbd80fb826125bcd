"""Preparing a grid battle."""
