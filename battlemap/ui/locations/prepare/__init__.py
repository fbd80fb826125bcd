"""Preparing a location battle."""
