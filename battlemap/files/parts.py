"""The bulky parts of a state, such as its terrain, and its pictures. Each is stored once, under its hash."""

from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter

from battlemap.files.database import packed, unpacked


def digest(body: bytes) -> str:
    return sha256(body).hexdigest()


class Parts:
    """`stored` holds them compressed. With no `pictures`, a picture stays inside its part."""

    def __init__(
        self, stored: dict[str, bytes] | None = None, pictures: dict[str, bytes] | None = None
    ) -> None:
        self._stored, self._pictures = {} if stored is None else stored, pictures
        # The parts that the latest change brought.
        self.new: dict[str, bytes] = {}
        # The last part of each kind is kept, so that states that follow one another share it.
        self._latest: dict[int, tuple[str, Any]] = {}

    def keep(self, value: Any, adapter: TypeAdapter[Any]) -> str:
        key, latest = self._latest.get(id(adapter), ("", None))
        if not key or latest is not value:
            body = adapter.dump_json(value, context=None if self._pictures is None else self._keep_picture)
            key = digest(body)
            self.new[key], self._latest[id(adapter)] = body, (key, value)
            if key not in self._stored:
                self._stored[key] = packed(body)
        return key

    def load(self, key: str, adapter: TypeAdapter[Any]) -> Any:
        def picture(key: str) -> bytes:
            return _checked((self._pictures or {})[key], key)

        if self._latest.get(id(adapter), ("",))[0] != key:
            body = _checked(unpacked(self._stored[key]), key)
            self._latest[id(adapter)] = key, adapter.validate_json(body, context=picture)
        return self._latest[id(adapter)][1]

    def _keep_picture(self, content: bytes) -> str:
        key = digest(content)
        assert self._pictures is not None
        self._pictures.setdefault(key, content)
        return key


def _checked(body: bytes, key: str) -> bytes:
    if digest(body) != key:
        raise ValueError("it is not what was stored")
    return body
