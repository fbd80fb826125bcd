"""What leaves the app, drawn by the same scenes as the window."""
