"""Importing creatures into the GM's bestiary."""
