"""The map in the window: its camera, the tool in hand, and animations."""
