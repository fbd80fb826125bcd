"""The buttons, forms, cards and commands that every panel is made of."""
