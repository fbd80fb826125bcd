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
from battlemap.files.safe import replacing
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
    path = ASSETS / "library" / f"{kind}.toml"
    return _by_name(tomllib.loads(path.read_text(encoding="utf-8"))[kind]) if path.is_file() else {}


def keep(kind: str, entries: Iterable[Mapping[str, Any]]) -> None:
    """Add entries to the GM's own, in place of any of the same name."""
    _write(kind, own(kind) | _by_name(dict(entry) for entry in entries))


def forget(kind: str, name: str) -> None:
    """Remove one of the GM's own entries. A shipped entry that it hid shows again."""
    rest = dict(own(kind))
    if rest.pop(fold(name), None) is None:
        raise BadInput(f'"{name[:80]}" is not in your own library')
    _write(kind, rest)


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


def _write(kind: str, entries: Entries) -> None:
    lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries.values())
    content = f'{{"{kind}": [\n{lines}\n]}}\n'.encode(errors="replace")
    path = own_path(kind)
    with naming(path):
        if len(content) > MOST_BYTES:
            raise BadInput(f"would be over the limit of {MOST_BYTES // 1_000_000} MB")
        # What could not be read back is not written.
        _parse(kind, content)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(content)
    _read.cache_clear()
