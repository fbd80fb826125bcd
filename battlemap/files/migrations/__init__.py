"""Bringing a saved battle up to today's format, one numbered step at a time.

A migration returns new contents in memory, so the GM's file is never touched. It works on the stored JSON and
not on today's models, so that it still holds when they have moved on. Only keys that the GM typed are read
by the scenario's readers, since those keys are documented and stay as they are.
"""

from battlemap.files.migrations import to_format_2, to_format_3

# By the format that each one makes.
MIGRATIONS = {2: to_format_2.migrate, 3: to_format_3.migrate}
