"""The planned story in the window, for any mode: its tab, its forms, and the beats as they come."""
