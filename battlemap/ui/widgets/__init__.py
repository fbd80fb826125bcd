"""The buttons, lists, forms and commands that every panel is made of."""
