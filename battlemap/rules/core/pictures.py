"""The GM's pictures. The rules only carry them: `files` reads them, and `drawing` decodes them."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Annotated

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    SerializationInfo,
    ValidationInfo,
)

from battlemap.rules.core.errors import require_at_most

MOST_PORTRAITS = 200


def _content_read(value: object, info: ValidationInfo) -> object:
    return (info.context or b64decode)(value) if isinstance(value, str) else value


def _content_written(content: bytes, info: SerializationInfo) -> str:
    """Write a picture's bytes as base64 or, for a battle file, as the name that they are stored under."""
    # A battle file gives, as the context, a function that stores the bytes and returns their name.
    return str(info.context(content)) if info.context else b64encode(content).decode()


_Content = Annotated[bytes, BeforeValidator(_content_read), PlainSerializer(_content_written)]
_Offset = Annotated[float, Field(ge=-100_000, le=100_000)]
_Length = Annotated[float, Field(ge=1, le=100_000)]
# Where a map's picture lies: its left, top, width and height. On a grid they are feet.
Frame = tuple[_Offset, _Offset, _Length, _Length]


@dataclass(frozen=True)
class Image:
    content: _Content = field(repr=False)
    # In pixels, the right way up.
    width: Annotated[int, Field(ge=1)]
    height: Annotated[int, Field(ge=1)]

    @cached_property
    def key(self) -> str:
        return sha256(self.content).hexdigest()[:16]

    def frame(self, width: float, left: float = 0, top: float = 0) -> Frame:
        """Return the frame in which the picture is this wide, and keeps its proportions."""
        return left, top, width, max(1, width * self.height / self.width)


def _already_read(value: object) -> Image:
    if not isinstance(value, Image):
        raise ValueError("should be the name of a picture file, which only a scenario file can give")
    return value


# A step records only the key, so that the picture is stored once, with the state.
Picture = Annotated[
    Image, PlainValidator(_already_read, json_schema_input_type=str), PlainSerializer(lambda image: image.key)
]


def with_portraits(held: dict[str, Image], images: Iterable[Image | None]) -> dict[str, Image]:
    """Return `held` with the new images added, or `held` itself if there are none."""
    new: Mapping[str, Image] = {image.key: image for image in images if image and image.key not in held}
    require_at_most(MOST_PORTRAITS, len(held) + len(new), "different token pictures")
    return {**held, **new} if new else held
