"""Heroes and magic in the window: their card, forms, tools and commands."""
