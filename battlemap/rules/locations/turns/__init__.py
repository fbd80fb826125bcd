"""Turns and phases, who may act, reserves, and what follows the battle."""
