"""The bulky parts of a state, such as its terrain, and its pictures. Each is stored once, under its hash."""

from functools import partial
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter

from battlemap.files.saved.database import packed, unpacked


def digest(body: bytes) -> str:
    return sha256(body).hexdigest()


def keep_part(parts: dict[str, bytes], body: bytes) -> str:
    """Add a part unless it is there already, and return its key."""
    if (key := digest(body)) not in parts:
        parts[key] = packed(body)
    return key


def keep_picture(pictures: dict[str, bytes], content: bytes) -> str:
    pictures.setdefault(key := digest(content), content)
    return key


def read_part(parts: dict[str, bytes], key: str) -> bytes:
    """Return a part's JSON text. Raises KeyError if it is missing, and ValueError if it is damaged."""
    return _checked(unpacked(parts[key]), key)


class Parts:
    """Stores and loads a state's bulky fields, in a battle's tables of parts and of pictures."""

    def __init__(self, stored: dict[str, bytes], pictures: dict[str, bytes]) -> None:
        self._stored, self._pictures = stored, pictures
        # The last part of each kind is kept, so that states that follow one another share it.
        self._latest: dict[int, tuple[str, Any]] = {}

    def keep(self, value: Any, adapter: TypeAdapter[Any]) -> str:
        """Store a field's value as a part, and return its key."""
        key, latest = self._latest.get(id(adapter), ("", None))
        if not key or latest is not value:
            body = adapter.dump_json(value, context=partial(keep_picture, self._pictures))
            key = keep_part(self._stored, body)
            self._latest[id(adapter)] = key, value
        return key

    def load(self, key: str, adapter: TypeAdapter[Any]) -> Any:
        """Return the value that is stored under `key`."""

        def picture(key: str) -> bytes:
            return _checked(self._pictures[key], key)

        if self._latest.get(id(adapter), ("",))[0] != key:
            body = read_part(self._stored, key)
            self._latest[id(adapter)] = key, adapter.validate_json(body, context=picture)
        return self._latest[id(adapter)][1]


def _checked(body: bytes, key: str) -> bytes:
    if digest(body) != key:
        raise ValueError("it is not what was stored")
    return body
