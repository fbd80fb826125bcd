"""Looking back through the battle, and going back."""
