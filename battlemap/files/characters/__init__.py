"""Players' characters from the files of Foundry and D&D Beyond."""
