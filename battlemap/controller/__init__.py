"""The one controller: orders in, steps recorded, views out. No Qt."""
