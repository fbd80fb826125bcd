"""Aiming and casting spells and powers, and the words for them."""
