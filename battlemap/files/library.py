"""The definitions that ship with the app, such as the bestiary, and the GM's own, laid over them.

The GM's are kept in the data folder, in one JSON file for each kind. What these functions return is
shared between callers, and is not to be changed.
"""

import json
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from battlemap.files.documents import naming, parse_json, read_bytes
from battlemap.files.safe import write_file
from battlemap.resources import ASSETS, data_folder
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold

Entries = dict[str, dict[str, Any]]
MOST_BYTES = 20_000_000


def library(kind: str) -> Entries:
    """Return the entries of one kind, by folded name. The GM's own hide shipped ones of the same name."""
    return _current(kind)[1]


def own(kind: str) -> Entries:
    """Return only the GM's own entries. Raises `BadInput` if their file is damaged."""
    return _current(kind)[0]


@cache
def shipped(kind: str) -> Entries:
    if kind == "creatures":
        return _by_name(json.loads((ASSETS / "bestiary" / "srd.json").read_bytes())[kind])
    # Class features are spells, with a file of their own.
    paths = (ASSETS / "library" / f"{name}.toml" for name in (kind, *["features"] * (kind == "spells")))
    documents = (tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.is_file())
    return _by_name(entry for document in documents for entry in document[kind])


def keep(kind: str, entries: Iterable[Mapping[str, Any]]) -> Path | None:
    """Add entries to the GM's own, in place of any of the same name. Return the file that keeps those."""
    return _write(kind, own(kind) | _by_name(dict(entry) for entry in entries))


def forget(kind: str, name: str) -> None:
    """Remove one of the GM's own entries. A shipped entry that it hid shows again."""
    rest = dict(own(kind))
    if rest.pop(fold(name), None) is None:
        raise BadInput(f'"{name[:80]}" is not in your own library')
    _write(kind, rest)


def entries_in(copy: Path, was_at: Path) -> list[dict[str, Any]] | None:
    """Return the entries that a copy keeps, or None unless `was_at` is a file of the library."""
    if was_at != own_path(kind := was_at.stem).resolve():
        return None
    with naming(copy):
        return list(_parse(kind, read_bytes(copy, MOST_BYTES)).values())


def own_path(kind: str) -> Path:
    return data_folder() / "library" / f"{kind}.json"


def srd_notice() -> str:
    return (ASSETS / "bestiary" / "NOTICE.txt").read_text(encoding="utf-8").strip()


def _current(kind: str) -> tuple[Entries, Entries]:
    """Return the GM's own entries, and all the entries, reading their file again if it has changed."""
    path = own_path(kind)
    with naming(path):
        try:
            found = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return {}, shipped(kind)
        return _read(kind, path, (found.st_ino, found.st_size, found.st_mtime_ns))


@lru_cache(maxsize=16)
def _read(kind: str, path: Path, _version: tuple[int, ...]) -> tuple[Entries, Entries]:
    try:
        mine = _parse(kind, read_bytes(path, MOST_BYTES))
    except BadInput as error:
        raise BadInput(f"{error}. This file of your library is left as it is: mend it or move it") from None
    return mine, shipped(kind) | mine


def _parse(kind: str, content: bytes) -> Entries:
    document = parse_json(content)
    if not isinstance(document, dict) or list(document) != [kind] or not isinstance(document[kind], list):
        raise BadInput(f'should hold one list, "{kind}"')
    entries = _by_name(document[kind])
    if len(entries) < len(document[kind]):
        raise BadInput("two entries have the same name")
    return entries


def _by_name(entries: Iterable[Any]) -> Entries:
    found = {}
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict) or not isinstance(name := entry.get("name"), str) or not name.strip():
            raise BadInput(f"entry #{number} has no name")
        found[fold(name)] = entry
    return found


def _as_file(kind: str, entries: Iterable[Any]) -> bytes:
    lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries)
    return f'{{"{kind}": [\n{lines}\n]}}\n'.encode(errors="replace")


def _write(kind: str, entries: Entries) -> Path | None:
    """Write the GM's own entries, and return the file that keeps any that are changed or gone."""
    content, path = _as_file(kind, entries.values()), own_path(kind)
    with naming(path):
        if len(content) > MOST_BYTES:
            raise BadInput(f"would be over the limit of {MOST_BYTES // 1_000_000} MB")
        # What could not be read back is not written.
        written = _parse(kind, content)
    lost = [entry for key, entry in own(kind).items() if written.get(key) != entry]
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        kept = write_file(path, content, keeping=_as_file(kind, lost) if lost else b"")
    _read.cache_clear()
    return kept
