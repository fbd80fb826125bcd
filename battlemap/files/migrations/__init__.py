"""Bringing a saved battle up to today's format, one numbered step at a time.

A migration reads one database and fills a new one in memory, so the GM's file is never touched. It works on
the stored JSON and not on today's state, so that it still holds when the state has moved on.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing

from battlemap.files.migrations import to_format_2, to_format_3
from battlemap.files.saved import database

# By the format that each one writes.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection, sqlite3.Connection], None]] = {
    2: to_format_2.migrate,
    3: to_format_3.migrate,
}


def migrated(old: sqlite3.Connection, version: int) -> sqlite3.Connection:
    """A copy in today's format of a battle in an earlier one. `old` is closed."""
    for number in range(version + 1, database.FORMAT + 1):
        new = database.create(number)
        try:
            with closing(old), new:
                MIGRATIONS[number](old, new)
        except BaseException:
            new.close()
            raise
        old = new
    return old
