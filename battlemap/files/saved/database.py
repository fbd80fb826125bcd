"""The SQLite side of a battle file: its tables, and opening and copying it with care."""

import json
import sqlite3
import zlib
from pathlib import Path, PurePath
from typing import Any

from battlemap.rules.core.errors import BadInput

APPLICATION_ID = int.from_bytes(b"BMAP")
FORMAT = 3
# In seconds: how long opening a battle waits for another program's lock.
PATIENCE = 0.5
MOST_ROW_BYTES = 64_000_000
_FIRST_TABLES = (
    "CREATE TABLE head (mode TEXT NOT NULL, revision TEXT NOT NULL,"
    " body BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, parent INTEGER, whole INTEGER NOT NULL,"
    " crc INTEGER NOT NULL, said BLOB NOT NULL, change BLOB NOT NULL)",
    "CREATE TABLE parts (hash TEXT PRIMARY KEY, body BLOB NOT NULL)",
)
_WITH_PICTURES = (*_FIRST_TABLES, "CREATE TABLE pictures (hash TEXT PRIMARY KEY, body BLOB NOT NULL)")
TABLES_OF_FORMAT = {1: _FIRST_TABLES, 2: _WITH_PICTURES, 3: _WITH_PICTURES}


def create(draft: Path) -> sqlite3.Connection:
    """Make an empty battle in a draft file. A draft that fails is thrown away, so it needs no journal."""
    connection = sqlite3.connect(draft)
    connection.execute("PRAGMA journal_mode = OFF")
    connection.execute("PRAGMA synchronous = OFF")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
    for table in TABLES_OF_FORMAT[FORMAT]:
        connection.execute(table)
    return connection


def format_of(path: Path) -> int:
    """Return the format of a battle file, from its header alone."""
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise BadInput("is not a battle file" if header else "is empty")
    return int.from_bytes(header[60:64])


def address_of(path: PurePath) -> str:
    """Return the URI by which SQLite opens a path."""
    # SQLite takes no host in a URI, so a Windows share's goes into the path: file:////host/share.
    address = path.as_uri()
    return address.replace("file://", "file:////", 1) if path.drive.startswith("\\\\") else address


def connect(path: Path, patience: float = PATIENCE, *, checked: bool = True) -> sqlite3.Connection:
    """Open a battle file of this or an earlier format. Nothing is written to a file that is neither."""
    if (version := format_of(path)) > FORMAT:
        raise BadInput(f"was saved by a newer Battlemap, in format {version}; this one reads format {FORMAT}")
    connection = sqlite3.connect(f"{address_of(path.resolve())}?mode=rw", uri=True, timeout=patience)
    try:
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MOST_ROW_BYTES)
        connection.execute("PRAGMA trusted_schema = OFF")
        # A trigger or a view would be code from the file, so nothing but these tables is accepted.
        found = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master") if sql}
        if version not in TABLES_OF_FORMAT or found != set(TABLES_OF_FORMAT[version]):
            raise sqlite3.DatabaseError("its tables are not a battle's")
        if checked and connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("its pages do not add up")
        # The default rollback journal is deleted at each commit, so no side file is left behind.
        connection.execute("PRAGMA synchronous = FULL")
    except BaseException:
        connection.close()
        raise
    return connection


def checksum(parent: int | None, said: bytes, change: bytes) -> int:
    return zlib.crc32(change, zlib.crc32(said, parent or 0))


def compact(value: Any) -> bytes:
    """Return a value as JSON with no spaces."""
    return json.dumps(value, separators=(",", ":")).encode()


def packed(body: bytes) -> bytes:
    """Deflate bytes, with no header, since a checksum or a hash covers every row."""
    return zlib.compress(body, wbits=-15)


def unpacked(body: bytes) -> bytes:
    """Inflate bytes. Raises ValueError if they are damaged, or come to more than a row may hold."""
    inflater = zlib.decompressobj(-15)
    try:
        whole = inflater.decompress(body, MOST_ROW_BYTES)
    except zlib.error as error:
        raise ValueError(error) from None
    if not inflater.eof:
        raise ValueError("it is cut short, or too large")
    return whole
