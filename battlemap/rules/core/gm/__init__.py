"""The GM's orders that every mode has."""
