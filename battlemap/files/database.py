"""The SQLite side of a battle file: its tables, and opening and copying it with care."""

import sqlite3
from contextlib import closing
from pathlib import Path

from battlemap.files.safe import replacing
from battlemap.rules.core.errors import BadInput

APPLICATION_ID = int.from_bytes(b"BMAP")
FORMAT = 1
MOST_ROW_BYTES = 64_000_000
TABLES = (
    "CREATE TABLE head (mode TEXT NOT NULL, revision TEXT NOT NULL,"
    " body BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, parent INTEGER, whole INTEGER NOT NULL,"
    " crc INTEGER NOT NULL, said BLOB NOT NULL, change BLOB NOT NULL)",
    "CREATE TABLE parts (hash TEXT PRIMARY KEY, body BLOB NOT NULL)",
)


def create() -> sqlite3.Connection:
    """An empty battle, in memory."""
    connection = sqlite3.connect(":memory:")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
    for table in TABLES:
        connection.execute(table)
    return connection


def connect(path: Path) -> sqlite3.Connection:
    """Open a battle file, having made sure that it is one. Nothing is written to one that is not."""
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise BadInput("is not a battle file" if header else "is empty")
    if (version := int.from_bytes(header[60:64])) > FORMAT:
        raise BadInput(f"was saved by a newer Battlemap, in format {version}; this one reads format {FORMAT}")
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=1)
    try:
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MOST_ROW_BYTES)
        connection.execute("PRAGMA trusted_schema = OFF")
        # A trigger or a view would be code from the file, so nothing but these tables is accepted.
        found = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master") if sql}
        if version != FORMAT or found != set(TABLES):
            raise sqlite3.DatabaseError("its tables are not a battle's")
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("its pages do not add up")
        # The default rollback journal is deleted at each commit, so no side file is left behind.
        connection.execute("PRAGMA synchronous = FULL")
    except BaseException:
        connection.close()
        raise
    return connection


def in_memory(connection: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:")
    connection.backup(copy)
    return copy


def write_out(connection: sqlite3.Connection, path: Path) -> None:
    with replacing(path) as draft, closing(sqlite3.connect(draft)) as copy:
        connection.backup(copy)
