"""Reading a TOML or JSON file that a person wrote, within stated limits."""

import json
import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

from battlemap.rules.core.errors import BadInput

MOST_BYTES = 2_000_000
MOST_DEPTH = 16
TOO_DEEP = f"is nested more than {MOST_DEPTH} levels deep"
# tomllib takes quadratic time over a dotted key, so a very long one is refused unread.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){64}""")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before any `BadInput` or `OSError` that the block raises, as a `BadInput`."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None


def read_bytes(path: Path, most: int) -> bytes:
    """Read a file, or raise `BadInput` if it has more than `most` bytes."""
    with path.open("rb") as file:
        return within_limit(file.read(most + 1), most)


def file_beside(folder: Path, name: str, holder: str = "scenario") -> Path:
    """Return the path of a file that another names, which must be within that one's folder."""
    # A file may come from anyone, so it must not carry off the GM's other pictures.
    written = PureWindowsPath(name)
    if "\0" in name or not name.strip():
        raise BadInput("should be the name of a picture file")
    outside = BadInput(f'"{name[:80]}" should be in the {holder}\'s own folder, or in one inside that')
    # By the text alone: even to look for //host/a.png would contact that host.
    inside, path = os.path.abspath(folder), Path(os.path.abspath(folder.joinpath(*written.parts)))  # noqa: PTH100
    if (
        written.anchor
        or any(PureWindowsPath(each).anchor for each in written.parts)
        or not path.is_relative_to(inside)
    ):
        raise outside
    path = Path(os.path.realpath(path))
    if not path.is_relative_to(os.path.realpath(folder)):
        raise outside
    # `Path.is_file` raises for a name that is too long.
    if not os.path.isfile(path):  # noqa: PTH113
        raise BadInput(f'there is no file "{name[:80]}" beside the {holder}')
    return path


def within_limit(content: bytes, most: int) -> bytes:
    """Return the content, or raise `BadInput` if it has more than `most` bytes."""
    if len(content) > most:
        raise BadInput(f"is over the limit of {most // 1_000_000} MB")
    return content


def require_within(count: int, most: int, things: str) -> None:
    if count > most:
        raise BadInput(f"is over the limit of {most:,} {things}")


@contextmanager
def failing_as(message: str, *faults: type[Exception]) -> Iterator[None]:
    """Turn these errors into a `BadInput` with this message. A `BadInput` keeps its own."""
    try:
        yield
    except BadInput:
        raise
    except faults:
        raise BadInput(message) from None


def read_document(path: Path, most_bytes: int = MOST_BYTES) -> dict[str, Any]:
    suffix = path.suffix.lower()
    if suffix not in (".toml", ".json"):
        raise BadInput("should be a .toml or .json file")
    content = read_bytes(path, most_bytes)
    if suffix == ".json":
        document = parse_json(content)
    else:
        with _parsing("TOML"):
            document = _toml(content)
        _check_limits(document)
    if not isinstance(document, dict):
        raise BadInput("should hold keys and their values, between { and }")
    return document


def parse_json(content: bytes) -> Any:
    with _parsing("JSON"):
        document = json.loads(content, object_pairs_hook=_without_duplicates)
    if isinstance(document, dict | list):
        _check_limits(document)
    return document


def as_text(content: bytes) -> str:
    with _parsing("text"):
        return content.decode("utf-8-sig")


@contextmanager
def _parsing(language: str) -> Iterator[None]:
    """Turn a parser's errors into a `BadInput` that names the language."""
    try:
        yield
    except BadInput:
        raise
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    except ValueError as error:
        raise BadInput(f"is not valid {language}: {str(error)[:200]}") from None
    except RecursionError:
        raise BadInput(TOO_DEEP) from None


def _toml(content: bytes) -> dict[str, Any]:
    text = as_text(content)
    if _LONG_KEY.search(text):
        raise BadInput(TOO_DEEP)
    return tomllib.loads(text)


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        twice = next(key for key, times in Counter(key for key, _ in pairs).items() if times > 1)
        raise BadInput(f'"{twice[:80]}" is given twice in one place')
    return found


def _check_limits(document: dict[str, Any] | list[Any]) -> None:
    """Raise `BadInput` if the document is nested too deep, or holds a number that is too long."""
    level: list[Any] = [document]
    for _ in range(MOST_DEPTH):
        boxes, level = level, []
        for box in boxes:
            for item in box.values() if type(box) is dict else box:
                if (kind := type(item)) is dict or kind is list:
                    level.append(item)
                # TOML's hexadecimal can hold a number that Python refuses to print, even in a complaint.
                elif kind is int and item.bit_length() > 4096:
                    raise BadInput("holds a number with more than a thousand digits")
    if level:
        raise BadInput(TOO_DEEP)
