"""The one reading of each figure of a creature, which every format shares."""
