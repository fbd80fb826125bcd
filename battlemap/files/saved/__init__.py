"""The saved battle: its file on disk, its steps, the battles inside it, and its backups."""
