"""The orders that units and heroes give in their turns."""
