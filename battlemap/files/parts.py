"""The bulky parts of a state, such as its terrain, and its pictures. Each is stored once, under its hash."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter

# Reads one that has been written, by its table and its hash.
Fetch = Callable[[str, str], bytes]


def digest(body: bytes) -> str:
    return sha256(body).hexdigest()


class Parts:
    """Those that have yet to be written wait here. With `inline`, a picture stays inside its part."""

    def __init__(self, *, inline: bool = False) -> None:
        self._inline = inline
        self.new: dict[str, bytes] = {}
        self.new_pictures: dict[str, bytes] = {}
        # The last part of each kind is kept, so that states that follow one another share it.
        self._latest: dict[int, tuple[str, Any]] = {}

    def keep(self, value: Any, adapter: TypeAdapter[Any]) -> str:
        key, latest = self._latest.get(id(adapter), ("", None))
        if not key or latest is not value:
            body = adapter.dump_json(value, context=None if self._inline else self._keep_picture)
            key = digest(body)
            self.new[key], self._latest[id(adapter)] = body, (key, value)
        return key

    def load(self, fetch: Fetch, key: str, adapter: TypeAdapter[Any]) -> Any:
        def picture(key: str) -> bytes:
            return self.new_pictures.get(key) or _checked(fetch("pictures", key), key)

        if self._latest.get(id(adapter), ("",))[0] != key:
            body = self.new.get(key) or _checked(fetch("parts", key), key)
            self._latest[id(adapter)] = key, adapter.validate_json(body, context=picture)
        return self._latest[id(adapter)][1]

    def written(self) -> None:
        self.new.clear()
        self.new_pictures.clear()

    def _keep_picture(self, content: bytes) -> str:
        key = digest(content)
        self.new_pictures[key] = content
        return key


def _checked(body: bytes, key: str) -> bytes:
    if digest(body) != key:
        raise ValueError("it is not what was stored")
    return body
