"""The bestiary in the window: searching it, typing a unit from it, and importing into it."""
