"""The bulky parts of a state, such as its terrain, and its pictures. Each is stored once, under its hash."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter


def digest(body: bytes) -> str:
    return sha256(body).hexdigest()


class Parts:
    """`fetch(table, hash)` reads one that has been written. Those that have not wait here."""

    def __init__(self, fetch: Callable[[str, str], bytes] | None = None) -> None:
        self.new: dict[str, bytes] = {}
        self.new_pictures: dict[str, bytes] = {}
        self._fetch = fetch
        # The last part of each kind is kept, so that states that follow one another share it.
        self._latest: dict[int, tuple[str, Any]] = {}

    def keep(self, value: Any, adapter: TypeAdapter[Any]) -> str:
        key, latest = self._latest.get(id(adapter), ("", None))
        if not key or latest is not value:
            body = adapter.dump_json(value, context=self._keep_picture)
            key = digest(body)
            self.new[key], self._latest[id(adapter)] = body, (key, value)
        return key

    def load(self, key: str, adapter: TypeAdapter[Any]) -> Any:
        if self._latest.get(id(adapter), ("",))[0] != key:
            body = self.new.get(key) or self._stored("parts", key)
            self._latest[id(adapter)] = key, adapter.validate_json(body, context=self._load_picture)
        return self._latest[id(adapter)][1]

    def written(self) -> None:
        self.new.clear()
        self.new_pictures.clear()

    def _keep_picture(self, content: bytes) -> str:
        key = digest(content)
        self.new_pictures[key] = content
        return key

    def _load_picture(self, key: str) -> bytes:
        return self.new_pictures.get(key) or self._stored("pictures", key)

    def _stored(self, table: str, key: str) -> bytes:
        if not self._fetch or digest(body := self._fetch(table, key)) != key:
            raise ValueError("it is not what was stored")
        return body
