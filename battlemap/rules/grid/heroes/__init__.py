"""Heroes on the field: walking, riding with units, and falling."""
