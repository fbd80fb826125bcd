"""Battles that are held within another's file."""
