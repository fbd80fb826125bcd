"""Aiming spells and powers, what they would do, and the words for them."""
