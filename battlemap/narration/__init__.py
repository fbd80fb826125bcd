"""What the rules recorded, put into words, icons and animation for the GM and for the players."""
