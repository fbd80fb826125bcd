"""How a battle looks: the scenes that the window and the exports both draw."""
